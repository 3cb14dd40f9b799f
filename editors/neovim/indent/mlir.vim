if exists('b:did_indent') || v:lua.require'mlir_analyzer.runtime'.is_provided_elsewhere('indent/mlir')
  finish
endif
let b:did_indent = 1

setlocal indentexpr=v:lua.require'mlir_analyzer.indent'.of(v:lnum)
setlocal indentkeys=0},<:>,!^F,o,O
" What MLIR prints, and the formatter writes.
setlocal expandtab shiftwidth=2 softtabstop=-1

let b:undo_indent = 'setlocal indentexpr< indentkeys< expandtab< shiftwidth< softtabstop<'
