module {
  irdl.dialect @cmath {
    // A complex number.
    irdl.type @complex {
      %f32 = irdl.is f32
      %f64 = irdl.is f64
      %element = irdl.any_of(%f32, %f64)
      irdl.parameters(element: %element)
    }

    // The distance from zero.
    irdl.operation @norm {
      %element = irdl.any
      %complex = irdl.parametric @cmath::@complex<%element>
      irdl.operands(number: %complex)
      irdl.results(distance: %element)
    }
  }
}
