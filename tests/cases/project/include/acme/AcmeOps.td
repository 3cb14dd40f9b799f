include "acme/AcmeDialect.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

class Acme_Op<string mnemonic, list<Trait> traits = []> : Op<Acme_Dialect, mnemonic, traits>;

def Acme_FuncOp : Acme_Op<"func", [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getDefaultDialect"]>]> {
  let summary = "A kernel";
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def Acme_ReturnOp : Acme_Op<"return", [Terminator]> {
  let assemblyFormat = "attr-dict";
}

def Acme_LaneOp : Acme_Op<"lane"> {
  let summary = "The number of this lane";
  let description = [{
    Lanes count from **zero** along each axis.
  }];
  let arguments = (ins Acme_Axis:$axis);
  let results = (outs I32:$result);
  let assemblyFormat = "$axis attr-dict";
}

def Acme_WidenOp : Acme_Op<"widen"> {
  let summary = "Converts to a wider type";
  let arguments = (ins AnyFloat:$input);
  let results = (outs AnyFloat:$result);
  let assemblyFormat = "$input attr-dict `:` type($result) `from` type($input)";
}

def Acme_MixOp : Acme_Op<"mix", [SameOperandsAndResultType]> {
  let summary = "Mixes two values";
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}

def Acme_CopyOp : Acme_Op<"copy"> {
  let summary = "Starts a copy";
  let arguments = (ins AnyType:$source, Acme_Buffer:$target);
  let results = (outs Acme_Token:$token);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `->` qualified(type($target))";
}

def Acme_AllocOp : Acme_Op<"alloc"> {
  let results = (outs Acme_Buffer:$buffer);
  let assemblyFormat = "attr-dict `:` type($buffer)";
}

def Acme_LoadOp : Acme_Op<"load"> {
  let arguments = (ins Acme_Buffer:$buffer);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$buffer attr-dict `:` custom<Element>(type($buffer), type($result))";
}

def Acme_PackOp : Acme_Op<"pack"> {
  let results = (outs Type<CPred<"true">, "packed bits", "::acme::PackedType">:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def Acme_WhenOp : Acme_Op<"when"> {
  let arguments = (ins I1:$condition);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$condition $body attr-dict";
}

#ifdef ACME_WITH_TESTS
def Acme_ProbeOp : Acme_Op<"probe">;
#endif
