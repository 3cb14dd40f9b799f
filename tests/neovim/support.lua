-- What the steps share. Nothing waits for a time, only for a condition.

local M = { example = arg[1] }

vim.cmd('set noshowmode redrawtime=120000')

--- What the plugin has told the user.
---@type string[]
M.notices = {}
vim.notify = function(message) -- luacheck: ignore
  table.insert(M.notices, message)
end

--- Gives what the condition gave.
---@generic T
---@param what string
---@param condition fun(): T?
---@return T
function M.wait_for(what, condition)
  local result
  local is_met = vim.wait(120000, function()
    result = condition()
    return result and true or false
  end, 10)
  assert(is_met, ('timed out waiting for %s; notices: %s'):format(what, vim.inspect(M.notices)))
  return result
end

function M.same(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(('expected %s, not %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

---@param text string
---@param part string
---@return boolean
function M.has(text, part)
  return text:find(part, 1, true) ~= nil
end

--- Runs an Ex command, which must end in a notice with `part`.
---@param command string
---@param part string
function M.expect_notice(command, part)
  M.notices = {}
  vim.cmd(command)
  M.wait_for(command, function()
    return M.has(table.concat(M.notices, '\n'), part)
  end)
end

---@return vim.lsp.Client
function M.wait_for_server()
  return M.wait_for('the server', function()
    return vim.lsp.get_clients({ bufnr = 0, name = 'mlir_analyzer' })[1]
  end)
end

local folder = vim.fn.tempname()
vim.fn.mkdir(folder, 'p')

--- Edits a new temporary file, alone on the screen.
---@param name string
---@param lines string[]
---@return vim.lsp.Client
function M.open(name, lines)
  local path = vim.fs.joinpath(folder, name)
  vim.fn.writefile(lines, path)
  vim.cmd('silent! tabonly! | silent! only! | silent edit! ' .. vim.fn.fnameescape(path))
  return M.wait_for_server()
end

---@param name string
---@return vim.lsp.Client
function M.open_example(name)
  return M.open(name, vim.fn.readfile(M.example))
end

--- Moves the cursor to the first `text`.
---@param text string
---@return integer line From 1.
function M.go_to(text)
  vim.fn.cursor(1, 1)
  local line = vim.fn.search('\\V' .. text, 'c')
  assert(line > 0, text .. ' is not in the buffer')
  -- Without a screen, Neovim does not send this itself.
  vim.api.nvim_exec_autocmds('CursorMoved', { buffer = vim.api.nvim_get_current_buf(), modeline = false })
  return line
end

---@param keys string
function M.type(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'ntx', false)
end

---@param old string
---@param new string
---@return integer line From 1.
function M.replace(old, new)
  local line, column = M.go_to(old), vim.fn.col('.') - 1
  vim.api.nvim_buf_set_text(0, line - 1, column, line - 1, column + #old, { new })
  return line
end

---@param window integer
---@return string
function M.text(window)
  return table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), '\n')
end

--- The bar above the window, as it is drawn.
---@param window integer
---@return string
function M.bar(window)
  return vim.api.nvim_eval_statusline(vim.wo[window].winbar, { winid = window, use_winbar = true, maxwidth = 500 }).str
end

--- Waits for a window, other than the current one, with `part` in its text.
---@param part string
---@return integer window
function M.window_with(part)
  return M.wait_for(part, function()
    return vim.iter(vim.api.nvim_list_wins()):find(function(window)
      return window ~= vim.api.nvim_get_current_win() and M.has(M.text(window), part)
    end)
  end)
end

---@param client vim.lsp.Client
---@param title string
function M.follow_lens(client, title)
  local lenses
  client:request('textDocument/codeLens', { textDocument = { uri = vim.uri_from_bufnr(0) } }, function(failure, reply)
    lenses = assert(reply, vim.inspect(failure))
  end)
  M.wait_for('the lenses', function()
    return lenses
  end)
  local lens = vim.iter(lenses):find(function(lens)
    return lens.command.title == title
  end)
  client:exec_cmd(lens.command, { bufnr = vim.api.nvim_get_current_buf() })
end

return M
