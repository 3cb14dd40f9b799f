-- File types, syntax and indent, which need no server.

local t = require('support')

for _, name in ipairs({ 'kernel.mlir', 'kernel.ttir', 'kernel.ttgir' }) do
  t.same(vim.filetype.match({ filename = name }), 'mlir')
end

---@param filetype string
---@param lines string[]
local function scratch(filetype, lines)
  vim.cmd('silent! only! | enew! | setlocal buftype=nofile')
  vim.api.nvim_buf_set_lines(0, 0, -1, false, lines)
  vim.cmd.setfiletype(filetype)
end

---@param groups table<string, string> The group at the start of each text.
local function expect_groups(groups)
  for text, group in pairs(groups) do
    local line = t.go_to(text)
    t.same({ text, vim.fn.synIDattr(vim.fn.synID(line, vim.fn.col('.'), 1), 'name') }, { text, group })
  end
end

scratch('mlir', {
  '// RUN: mlir-opt %s',
  '#map = affine_map<(d0) -> (d0)>',
  'func.func @f(%arg0: memref<4x?xbf16>, %p: !llvm.ptr<3>) attributes {acme.flag = true} {',
  '  %r = "acme.op"(%arg0) {text = "a // \\" b", scale = -1.5e3 : f8E4M3FN} : () -> i32 // expected-error {{x}}',
  '  acme.print "never closed',
  '^bb1:',
})
expect_groups({
  ['RUN:'] = 'mlirDirective',
  ['%s'] = 'mlirComment',
  ['#map'] = 'mlirAttribute',
  ['func.func'] = 'mlirOp',
  ['@f'] = 'mlirSymbol',
  ['%arg0'] = 'mlirValue',
  ['memref'] = 'mlirType',
  ['4x?'] = 'mlirShape',
  ['bf16'] = 'mlirElement',
  ['!llvm'] = 'mlirType',
  ['acme.flag'] = 'mlirProperty',
  ['"acme.op'] = 'mlirOp',
  [' b"'] = 'mlirString',
  ['-1.5e3'] = 'mlirNumber',
  ['f8E4'] = 'mlirType',
  ['expected-error'] = 'mlirDirective',
  ['^bb1'] = 'mlirBlock',
})

scratch('llvm', { 'define void @k(ptr %p) #0 {', 'entry:', '  %v = load i32, ptr %p ; why', '  ret void', '}' })
expect_groups({
  define = 'llvmKeyword',
  ['@k'] = 'llvmGlobal',
  entry = 'llvmLabel',
  load = 'llvmOpcode',
  i32 = 'llvmType',
  why = 'llvmComment',
  ret = 'llvmInstruction',
})

scratch('ptx', { '\t.reg .b64 %rd<2>;', '\tmapa.shared::cluster.u64 %rd1, 42; // why', '\t@%p1 bra $L__BB0_1;' })
expect_groups({
  ['.b64'] = 'ptxType',
  mapa = 'ptxInstruction',
  ['%rd1'] = 'ptxRegister',
  ['42'] = 'ptxNumber',
  why = 'ptxCommentL',
  bra = 'ptxInstruction',
  ['$L'] = 'ptxLabel',
})

-- A line of megabytes spoils neither the colours nor the indent of the next.
for _, data in ipairs({ ('1.5, '):rep(400000), '"0x' .. ('AB'):rep(1000000) .. '"', '<' .. ('1x'):rep(1000000) }) do
  scratch('mlir', { 'module {', '  %c = arith.constant dense<[' .. data .. ']> : tensor<4xf32>', 'acme.next', '}' })
  vim.fn.synID(2, 2900, 1)
  expect_groups({ ['acme.next'] = 'mlirOp' })
  t.type('3G==')
  t.same(vim.fn.indent(3), 2)
end

-- The examples are as the formatter leaves them.
for _, example in ipairs(vim.fn.glob(vim.fs.dirname(t.example) .. '/*.mlir', false, true)) do
  local lines = vim.fn.readfile(example)
  scratch('mlir', lines)
  vim.cmd('silent normal! gg=G')
  for number, line in ipairs(lines) do
    t.same({ example, number, vim.fn.getline(number) }, { example, number, line })
  end
end

local typed = {
  'func.func @f(%c: i1) {',
  '  scf.if %c { // }',
  '    acme.print "{"',
  '  } else {',
  '    acme.nothing {a = 1}',
  '  }',
  '  cf.br ^next',
  '^next:',
  '  return',
  '}',
}
scratch('mlir', {})
t.type('i' .. table.concat(vim.tbl_map(vim.trim, typed), '<CR>') .. '<Esc>')
t.same(vim.fn.getline(1, '$'), typed)

-- Another plugin's files win, even from later on the runtime path.
local other = vim.fn.tempname()
for kind, text in pairs({
  syntax = { "if exists('b:current_syntax') | finish | endif", "let b:current_syntax = 'other'" },
  indent = { "if exists('b:did_indent') | finish | endif", 'setlocal indentexpr=7' },
}) do
  vim.fn.mkdir(vim.fs.joinpath(other, kind), 'p')
  vim.fn.writefile(text, vim.fs.joinpath(other, kind, 'mlir.vim'))
end
vim.opt.runtimepath:append(other)
scratch('mlir', {})
t.same({ vim.b.current_syntax, vim.bo.indentexpr }, { 'other', '7' })
vim.opt.runtimepath:remove(other)
