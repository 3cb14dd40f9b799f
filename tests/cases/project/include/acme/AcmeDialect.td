#ifndef ACME_DIALECT
#define ACME_DIALECT

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Acme_Dialect : Dialect {
  let name = "acme";
  let summary = "A small dialect for the tests";
}

def Acme_Buffer : TypeDef<Acme_Dialect, "Buffer"> {
  let mnemonic = "buffer";
  let summary = "Elements in a row";
  let parameters = (ins "::mlir::Type":$element);
  let assemblyFormat = "`<` $element `>`";
}

def Acme_Token : TypeDef<Acme_Dialect, "Token"> {
  let mnemonic = "token";
  let summary = "A copy that is under way";
}

def Acme_Tiled : AttrDef<Acme_Dialect, "Tiled"> {
  let mnemonic = "tiled";
  let summary = "A layout in tiles";
  let parameters = (ins "unsigned":$width);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Acme_Axis : I32EnumAttr<"Axis", "An axis of the grid", [I32EnumAttrCase<"Row", 0, "row">, I32EnumAttrCase<"Column", 1, "column">]>;

#endif
