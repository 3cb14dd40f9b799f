-- Read-only buffers for what the server gives. Their text comes from the user's file, so nothing in it is interpreted.

local M = {}

--- A buffer that goes when its last window does.
---@param source integer
---@return integer buffer
function M.create(source)
  local buffer = vim.api.nvim_create_buf(false, true)
  for name, value in pairs({ bufhidden = 'wipe', modeline = false, modifiable = false, undolevels = -1 }) do
    vim.api.nvim_set_option_value(name, value, { buf = buffer })
  end
  vim.api.nvim_buf_set_var(buffer, 'mlir_analyzer_source', source)
  vim.keymap.set('n', 'q', '<Cmd>quit<CR>', { buffer = buffer, nowait = true, desc = 'Close this window' })
  return buffer
end

--- The buffer that a scratch buffer was made from, or else the buffer itself.
---@param buffer integer
---@return integer
function M.source_of(buffer)
  return vim.b[buffer].mlir_analyzer_source or buffer
end

--- A window on the buffer, in this tab page if there is one.
---@param buffer integer
---@return integer? window
function M.window_here(buffer)
  local window = vim.fn.bufwinid(buffer)
  return window ~= -1 and window or nil
end

--- Splits the source's window, unless this tab page shows the buffer already. The cursor stays where it is.
---@param buffer integer
---@param split 'right'|'below'
---@param off string[] Window options to turn off.
---@param height? integer
function M.show(buffer, split, off, height)
  if not M.window_here(buffer) then
    local beside = M.window_here(M.source_of(buffer)) or 0
    local window = vim.api.nvim_open_win(buffer, false, { split = split, win = beside, height = height })
    for _, name in ipairs({ 'list', 'spell', 'diff', 'scrollbind', 'cursorbind', unpack(off) }) do
      vim.api.nvim_set_option_value(name, false, { win = window, scope = 'local' })
    end
  end
end

---@param buffer integer
---@param edit fun()
local function modify(buffer, edit)
  vim.api.nvim_set_option_value('modifiable', true, { buf = buffer })
  edit()
  vim.api.nvim_set_option_value('modifiable', false, { buf = buffer })
end

---@param buffer integer
---@param text string
---@param language? string
function M.fill(buffer, text, language)
  modify(buffer, function()
    vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(text:gsub('\n+$', ''), '\n', { plain = true }))
  end)
  if language and vim.bo[buffer].filetype ~= language then
    vim.api.nvim_set_option_value('filetype', language, { buf = buffer })
  end
end

--- A window whose cursor is on the last line follows the text.
---@param buffer integer
---@param text string
function M.append(buffer, text)
  local last = vim.api.nvim_buf_line_count(buffer)
  local followers = vim.tbl_filter(function(window)
    return vim.api.nvim_win_get_cursor(window)[1] == last
  end, vim.fn.win_findbuf(buffer))
  modify(buffer, function()
    vim.api.nvim_buf_set_text(buffer, -1, -1, -1, -1, vim.split(text, '\n', { plain = true }))
  end)
  for _, window in ipairs(followers) do
    vim.api.nvim_win_set_cursor(window, { vim.api.nvim_buf_line_count(buffer), 0 })
  end
end

---@param text string
---@return string
local function literal(text)
  return (vim.fn.strcharpart((text:gsub('%c', ' ')), 0, 300):gsub('%%', '%%%%'))
end

--- Names the buffer in the bar above its windows.
---@param buffer integer
---@param title string
---@param problem? string
function M.title(buffer, title, problem)
  local bar = ' ' .. literal(title) .. (problem and ' · %#DiagnosticError#' .. literal(problem) .. '%*' or '') .. '%<'
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.api.nvim_set_option_value('winbar', bar, { win = window, scope = 'local' })
  end
end

---@param buffer integer
---@return string
function M.file_name(buffer)
  local name = vim.api.nvim_buf_is_valid(buffer) and vim.fs.basename(vim.api.nvim_buf_get_name(buffer)) or ''
  return name ~= '' and name or '[No Name]'
end

return M
