-- Run by tests/neovim.rs with the plugin on the runtime path and the example as the argument.

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), 'timed out waiting for ' .. what)
end

-- Moves the cursor to the first `text`, and returns its line and column from 0.
local function go_to(text)
  vim.fn.cursor(1, 1)
  local found = vim.fn.searchpos('\\V' .. text, 'c')
  assert(found[1] > 0, text .. ' is not in the buffer')
  return found[1] - 1, found[2] - 1
end

local function replace(old, new)
  local line, column = go_to(old)
  vim.api.nvim_buf_set_text(0, line, column, line, column + #old, { new })
  return line
end

local function floating_text()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= '' then
      return table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), '\n')
    end
  end
end

vim.cmd.edit(vim.fn.fnameescape(arg[1]))
wait_for('the server', function()
  return #vim.lsp.get_clients({ bufnr = 0, name = 'mlir_analyzer' }) == 1
end)

local line = replace('!llvm.ptr<3> -> !llvm.ptr<7>', '!llvm.ptr<3> -> !llvm.ptr<3>')
local mistake
wait_for('the mapa mistake', function()
  mistake = vim.diagnostic.get(0, { lnum = line })[1]
  return mistake ~= nil
end)
assert(mistake.code == 'address-space' and mistake.message:find('shared cluster (7)', 1, true), mistake.message)
assert(#vim.diagnostic.get(0) == 1, vim.inspect(vim.diagnostic.get(0)))

go_to('nvvm.mapa %mailbox')
vim.lsp.buf.hover()
wait_for('the hover', floating_text)
assert(floating_text():find('sm_90', 1, true), floating_text())

local definition = go_to('%neighbour =')
go_to('%neighbour :')
vim.lsp.buf.definition()
wait_for('the jump', function()
  return vim.api.nvim_win_get_cursor(0)[1] == definition + 1
end)

-- The diagnostic's own range is the text to change.
vim.api.nvim_buf_set_text(0, mistake.lnum, mistake.col, mistake.end_lnum, mistake.end_col, { '!llvm.ptr<7>' })
wait_for('the fix', function()
  return #vim.diagnostic.get(0) == 0
end)

local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local lenses = client:request_sync('textDocument/codeLens', { textDocument = { uri = vim.uri_from_bufnr(0) } }, 30000)
local function click(title, expected)
  client:exec_cmd(vim.iter(lenses.result):find(function(lens)
    return lens.command.title == title
  end).command, { bufnr = vim.api.nvim_get_current_buf() })
  wait_for(title, function()
    return vim.iter(vim.api.nvim_list_wins()):any(function(window)
      local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
      return table.concat(lines, '\n'):find(expected) ~= nil
    end)
  end)
end
click('PTX', 'mapa%.shared::cluster')
click('Run', 'running on the CPU simulator.*%[exit status 0%]')

go_to('%neighbour =')
vim.lsp.buf.rename('next_block')
wait_for('the rename', function()
  return vim.fn.search('%next_block :', 'nw') > 0 and vim.fn.search('%neighbour', 'nw') == 0
end)

line = replace('%next_block =', '   %next_block =')
vim.lsp.buf.format()
assert(vim.fn.indent(line + 1) == vim.fn.indent(line), vim.fn.getline(line + 1))

vim.lsp.inlay_hint.enable()
wait_for('the hints', function()
  return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
    return hint.inlay_hint.label == 'shared cluster'
  end)
end)

---@diagnostic disable-next-line: duplicate-set-field
vim.ui.input = function(_, on_confirm) -- luacheck: ignore
  on_confirm('convert-arith-to-llvm')
end
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.title == 'Preview other passes on the file'
  end,
})
wait_for('the preview', function()
  return #vim.api.nvim_list_tabpages() == 2
end)
local sides = vim.tbl_map(function(window)
  assert(vim.wo[window].diff)
  return table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), '\n')
end, vim.api.nvim_tabpage_list_wins(0))
assert(#sides == 2 and sides[1]:find('arith.constant') and not sides[2]:find('arith.constant'), vim.inspect(sides))
assert(vim.filetype.match({ filename = 'kernel.ttgir' }) == 'mlir')
io.stdout:write('all steps passed\n')
