" MLIR of any dialect. No item spans lines, so a line's cost is bounded by 'synmaxcol' and nothing above it is read.
" A region that ends past that column would run on into the next line, so there are none. `\%#=1` picks the
" regexp engine that is quick on long runs.

if exists('b:current_syntax') || v:lua.require'mlir_analyzer.runtime'.is_provided_elsewhere('syntax/mlir')
  finish
endif

syntax iskeyword @,48-57,_,$,.
syntax sync minlines=1 maxlines=1
syntax spell notoplevel

syntax keyword mlirOp module return call
syntax keyword mlirKeyword attributes private public nested kernel loc to step iter_args else do in ins outs args
syntax keyword mlirBoolean true false unit
syntax keyword mlirAttribute affine_map affine_set array dense dense_resource distinct sparse strided
syntax keyword mlirType index none bf16 tf32 complex memref tensor tuple vector

" Of the items that start at one place, the last one here wins.
syntax match mlirOp /\%#=1\<\h[0-9A-Za-z_$]\{,99}\.[0-9A-Za-z_$.]\{1,99}/ display
syntax match mlirProperty /\%#=1\<\h\k\{,99}\ze\s*=[^=]/ display
syntax match mlirType /\%#=1\<\%([su]\=i\d\+\|f\d\+\%(E\dM\d\w*\)\=\)\>/ display
syntax match mlirNumber /\%#=1-\=\<\%(0x\x\{1,99}\|\d\{1,99}\%(\.\d*\%([eE][-+]\=\d\+\)\=\)\=\)\>/ display
syntax match mlirShape /\%#=1<\@1<=[0-9?*[][0-9?*[\]x]\{,99}x/ display nextgroup=mlirElement
syntax match mlirElement /\%#=1\h\w*/ display contained
syntax match mlirValue /\%#=1%[0-9A-Za-z_$.-]\+\%(#\d\+\)\=/ display
syntax match mlirBlock /\%#=1\^[0-9A-Za-z_$.-]\+/ display
syntax match mlirType /\%#=1!\h[0-9A-Za-z_$.]*/ display
syntax match mlirAttribute /\%#=1#\h[0-9A-Za-z_$.]*/ display
syntax match mlirSymbol /\%#=1@\h[0-9A-Za-z_$.]*/ display
syntax match mlirSymbol /\%#=1@"[^"\\]*\%(\\.[^"\\]*\)\{,500}"\=/ display
syntax match mlirString /\%#=1"[^"\\]*\%(\\.[^"\\]*\)\{,500}"\=/ display contains=mlirEscape
syntax match mlirEscape /\%#=1\\\%(\x\x\|["\\nt]\)/ display contained
syntax match mlirOp /\%#=1"\h[0-9A-Za-z_$]\{,99}\.[0-9A-Za-z_$.]\{1,99}"\ze(/ display

syntax match mlirComment +\%#=1//.*+ display contains=mlirTodo,mlirDirective,@Spell
syntax match mlirTodo /\%#=1\<\%(TODO\|FIXME\|XXX\)\>/ display contained
syntax match mlirDirective /\%#=1\<\%(RUN\|REQUIRES\|UNSUPPORTED\|XFAIL\|DEFINE\|REDEFINE\|CHECK[0-9A-Z_-]*\):/ display contained
syntax match mlirDirective /\%#=1\<expected-\%(error\|warning\|remark\|note\)\%(-re\)\=\>/ display contained
syntax match mlirSplit +^// -----$+ display

highlight default link mlirOp Function
highlight default link mlirKeyword Keyword
highlight default link mlirBoolean Boolean
highlight default link mlirAttribute Macro
highlight default link mlirType Type
highlight default link mlirElement Type
highlight default link mlirShape Number
highlight default link mlirNumber Number
highlight default link mlirValue Identifier
highlight default link mlirBlock Label
highlight default link mlirSymbol Function
highlight default link mlirString String
highlight default link mlirEscape SpecialChar
highlight default link mlirComment Comment
highlight default link mlirTodo Todo
highlight default link mlirDirective SpecialComment
highlight default link mlirSplit SpecialComment

let b:current_syntax = 'mlir'
