-- The help page and the health check.

local t = require('support')

-- The tags are committed, since plugin managers do not make them for a subfolder.
local copy = vim.fn.tempname()
vim.fn.mkdir(copy, 'p')
vim.fn.writefile(vim.fn.readfile('editors/neovim/doc/mlir-analyzer.txt'), copy .. '/mlir-analyzer.txt')
vim.cmd.helptags(copy)
t.same(vim.fn.readfile('editors/neovim/doc/tags'), vim.fn.readfile(copy .. '/tags'))

for _, subcommand in ipairs(vim.fn.getcompletion('Mlir ', 'cmdline')) do
  vim.cmd.help(':Mlir-' .. subcommand)
  t.same(vim.fn.expand('%:t'), 'mlir-analyzer.txt')
end
for link in t.text(0):gmatch('%s|([^%s|]+)|') do
  assert(vim.list_contains(vim.fn.getcompletion(link, 'help'), link), link)
end
vim.cmd.helpclose()

---@return string
local function health()
  vim.cmd('silent checkhealth mlir_analyzer')
  local report = t.wait_for('the report', function()
    return t.has(t.text(0), 'Open files') and t.text(0)
  end)
  vim.cmd('bwipeout')
  return report
end

vim.cmd('silent %bwipeout!')
t.open_example('health.mlir')
-- The check gives up on a slow server, so it is tried again.
local report = t.wait_for('the chip in the report', function()
  local text = health()
  return text:find('health%.mlir: sm_%d+') and text
end)
assert(t.has(report, 'with MLIR') and not t.has(report, 'ERROR'), report)

vim.lsp.config('mlir_analyzer', { cmd = { 'no-such-executable' } })
report = health()
assert(t.has(report, "'no-such-executable' was not found"), report)
