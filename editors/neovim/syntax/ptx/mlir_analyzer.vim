" Adds to Neovim's own syntax for PTX, which leaves instructions, registers and numbers plain.

if len(nvim_get_runtime_file('syntax/ptx.{vim,lua}', v:true)) > 1
  finish
endif

syntax match ptxInstruction /\%#=1^\s\+\%(@!\=%\=\w\+\s\+\)\=\l[0-9A-Za-z_.:]*\%(\s\|;\|$\)\@=/ display contains=ptxRegister
syntax match ptxRegister /\%#=1%\h\w*\%(\.[xyzw]\>\)\=/ display
syntax match ptxNumber /\%#=1-\=\<\%(0[xfdXFD]\x\{1,99}\|\d\{1,99}\%(\.\d\+\)\=\)\>/ display
syntax match ptxLabel /\%#=1\$\w\+/ display
syntax match ptxString /\%#=1"[^"]*"/ display

highlight default link ptxInstruction Function
highlight default link ptxRegister Identifier
highlight default link ptxNumber Number
highlight default link ptxLabel Label
highlight default link ptxString String
