-- Previews of passes, as diffs.

local t = require('support')

--- Waits for the diff, and closes it.
---@return string before
---@return string after
local function diff()
  t.wait_for('the diff', function()
    return #vim.api.nvim_list_tabpages() == 2
  end)
  local sides = vim.tbl_map(function(window)
    assert(vim.wo[window].diff)
    return t.text(window)
  end, vim.api.nvim_tabpage_list_wins(0))
  t.same(#sides, 2)
  vim.cmd('normal q')
  t.same({ #vim.api.nvim_list_wins(), vim.wo.diff, vim.wo.winbar }, { 1, false, '' })
  return sides[1], sides[2]
end

t.open_example('passes.mlir')
t.go_to('%neighbour =')
vim.ui.input = function(_, on_confirm) -- luacheck: ignore
  on_confirm('convert-arith-to-llvm')
end
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.title == 'Preview other passes on the file'
  end,
})
local before, after = diff()
assert(t.has(before, 'arith.constant') and not t.has(after, 'arith.constant'), after)

for _, passes in ipairs({ '', 'cse convert-arith-to-llvm', '--cse --convert-arith-to-llvm' }) do
  vim.cmd('Mlir pass ' .. passes)
  before, after = diff()
  assert(t.has(before, '@main') and not t.has(after, 'arith.constant'), after)
end

t.go_to('%wide =')
vim.cmd('Mlir! pass convert-scf-to-cf')
before, after = diff()
assert(not t.has(before, '@main') and t.has(after, 'cf.br'), after)

t.expect_notice('Mlir pass no-such-pass', 'no-such-pass')
t.expect_notice('Mlir pass builtin.module(lower-affine)', 'changes nothing')

local client = t.open('dump.mlir', {
  '// -----// IR Dump After CSE (cse) //----- //',
  'func.func @f() {',
  '  %unused = arith.constant 1 : i32',
  '  return',
  '}',
  '// -----// IR Dump After Canonicalizer (canonicalize) //----- //',
  'func.func @f() {',
  '  return',
  '}',
})
t.follow_lens(client, 'Compare with the IR before')
before, after = diff()
assert(t.has(before, '%unused') and not t.has(after, '%unused'), after)
