-- The mapa mistake, from typing it to its quick fix, and the other edits that the server makes.

local t = require('support')

t.open_example('editing.mlir')
local original = t.text(0)

local line = t.go_to('7>')
t.type('s3<Esc>')
local mistake = t.wait_for('the mapa mistake', function()
  return vim.diagnostic.get(0, { lnum = line - 1 })[1]
end)
assert(mistake.code == 'address-space' and t.has(mistake.message, 'shared cluster (7)'), mistake.message)
t.same(#vim.diagnostic.get(0), 1)

t.go_to('nvvm.mapa %mailbox')
vim.lsp.buf.hover()
local hover = t.window_with('sm_90')
assert(vim.api.nvim_win_get_config(hover).relative ~= '')
vim.api.nvim_win_close(hover, true)

local definition = t.go_to('%neighbour =')
t.go_to('%neighbour :')
vim.lsp.buf.definition()
t.wait_for('the jump', function()
  return vim.fn.line('.') == definition
end)

vim.fn.cursor(mistake.lnum + 1, mistake.col + 1)
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.kind == 'quickfix' and t.has(action.title, '!llvm.ptr<7>')
  end,
})
t.wait_for('the quick fix', function()
  return t.text(0) == original and #vim.diagnostic.get(0) == 0
end)

t.go_to('%neighbour =')
vim.lsp.buf.rename('next_block')
t.wait_for('the rename', function()
  return t.has(t.text(0), '%next_block :') and not t.has(t.text(0), '%neighbour')
end)

line = t.replace('%next_block =', '   %next_block =')
vim.lsp.buf.format({ timeout_ms = 120000 })
t.same(vim.fn.indent(line), vim.fn.indent(line - 1))

vim.lsp.inlay_hint.enable(true, { bufnr = 0 })
t.wait_for('the hints', function()
  return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
    return hint.inlay_hint.label == 'shared cluster'
  end)
end)
