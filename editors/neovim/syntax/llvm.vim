" LLVM IR. An instruction is known by its place, so that no list of them goes out of date. As in mlir.vim, the
" patterns are chosen to be quick on very long lines.

if exists('b:current_syntax') || v:lua.require'mlir_analyzer.runtime'.is_provided_elsewhere('syntax/llvm')
  finish
endif

syntax iskeyword @,48-57,_,$,.
syntax sync minlines=1 maxlines=1
syntax spell notoplevel

syntax keyword llvmKeyword define declare attributes target datalayout triple source_filename global constant type
syntax keyword llvmKeyword private internal external weak distinct to align addrspace
syntax keyword llvmInstruction call
syntax keyword llvmType void ptr half bfloat float double fp128 label metadata token
syntax keyword llvmConstant true false null undef poison zeroinitializer

" Of the items that start at one place, the last one here wins.
syntax match llvmInstruction /\%#=1^\s\+\l\w*\>/ display
syntax match llvmAssignment /\%#=1^\s\+\ze%/ display nextgroup=llvmResult
syntax match llvmResult /\%#=1%[0-9A-Za-z_$.-]\+/ display contained nextgroup=llvmEquals
syntax match llvmEquals /\%#=1\s*=\s*/ display contained nextgroup=llvmOpcode
syntax match llvmOpcode /\%#=1\l\w*/ display contained
syntax match llvmType /\%#=1\<i\d\+\>/ display
syntax match llvmNumber /\%#=1-\=\<\%(0x[HRKLM]\=\x\{1,99}\|\d\{1,99}\%(\.\d*\%([eE][-+]\=\d\+\)\=\)\=\)\>/ display
syntax match llvmLabel /\%#=1^[0-9A-Za-z_$.-]\+:/ display
syntax match llvmLocal /\%#=1%[0-9A-Za-z_$.-]\+/ display
syntax match llvmGlobal /\%#=1@[0-9A-Za-z_$.-]\+/ display
syntax match llvmMetadata /\%#=1[!#][0-9A-Za-z_$.-]\+/ display
syntax match llvmString /\%#=1c\="[^"]*"\=/ display
syntax match llvmComment /\%#=1;.*/ display contains=@Spell

highlight default link llvmKeyword Keyword
highlight default link llvmInstruction Statement
highlight default link llvmOpcode llvmInstruction
highlight default link llvmType Type
highlight default link llvmConstant Constant
highlight default link llvmNumber Number
highlight default link llvmLabel Label
highlight default link llvmLocal Identifier
highlight default link llvmResult llvmLocal
highlight default link llvmGlobal Function
highlight default link llvmMetadata Macro
highlight default link llvmString String
highlight default link llvmComment Comment

let b:current_syntax = 'llvm'
