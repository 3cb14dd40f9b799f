-- Ties the lines of lowered code to the ops that they come from. Each op has an extmark, so the ties survive edits.

---@class mlir_analyzer.Links
---@field private source integer
---@field private view integer
---@field private op_of_line table<integer, integer> Lines count from 1.
---@field private lines_of_op table<integer, integer[]>
local Links = {}
Links.__index = Links

local OPS = vim.api.nvim_create_namespace('mlir_analyzer.ops')
local HIGHLIGHTS = vim.api.nvim_create_namespace('mlir_analyzer.linked')

---@param source integer
---@param view integer
---@return mlir_analyzer.Links
function Links.new(source, view)
  return setmetatable({ source = source, view = view, op_of_line = {}, lines_of_op = {} }, Links)
end

---@private
---@param namespace integer
function Links:erase(namespace)
  for _, buffer in ipairs({ self.source, self.view }) do
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    end
  end
end

function Links:clear()
  self:erase(OPS)
  self:erase(HIGHLIGHTS)
  self.op_of_line, self.lines_of_op = {}, {}
end

---@param map (lsp.Range|vim.NIL)[] For the source as it is now.
function Links:set(map)
  self:clear()
  local ops = {} ---@type table<string, integer>
  for line, range in pairs(map) do
    if type(range) == 'table' then
      local first, last = range.start.line, range['end'].line
      local key = first .. ':' .. last
      if not ops[key] then
        local text = vim.api.nvim_buf_get_lines(self.source, last, last + 1, false)[1] or ''
        local extent = { end_row = last, end_col = #text, invalidate = true, strict = false }
        ops[key] = vim.api.nvim_buf_set_extmark(self.source, OPS, first, 0, extent)
        self.lines_of_op[ops[key]] = {}
      end
      self.op_of_line[line] = ops[key]
      table.insert(self.lines_of_op[ops[key]], line)
    end
  end
end

---@private
---@param op integer
---@return integer[] lines None once the op is deleted.
function Links:source_lines(op)
  local row, _, details = unpack(vim.api.nvim_buf_get_extmark_by_id(self.source, OPS, op, { details = true }))
  if type(details) ~= 'table' or details.invalid then
    return {}
  end
  return vim.fn.range(row + 1, math.max(row --[[@as integer]], details.end_row) + 1)
end

---@private
---@param line integer
---@return integer[] ops
function Links:ops_at(line)
  local marks = vim.api.nvim_buf_get_extmarks(self.source, OPS, { line - 1, 0 }, { line - 1, -1 }, { overlap = true })
  local ops = vim.tbl_map(function(mark)
    return mark[1]
  end, marks)
  return vim.tbl_filter(function(op)
    return self.lines_of_op[op] ~= nil and #self:source_lines(op) > 0
  end, ops)
end

---@param buffer integer
---@param lines integer[]
local function highlight(buffer, lines)
  for _, line in ipairs(lines) do
    vim.api.nvim_buf_set_extmark(buffer, HIGHLIGHTS, line - 1, 0, { line_hl_group = 'MlirLinked', strict = false })
  end
end

--- Scrolls only if none of the lines is in sight.
---@param buffer integer
---@param lines integer[]
local function reveal(buffer, lines)
  local window = vim.fn.bufwinid(buffer)
  if window == -1 or #lines == 0 then
    return
  end
  vim.api.nvim_win_call(window, function()
    local top, bottom, first = vim.fn.line('w0'), vim.fn.line('w$'), math.huge
    for _, line in ipairs(lines) do
      if top <= line and line <= bottom then
        return
      end
      first = math.min(first, line)
    end
    vim.fn.cursor(first, 1)
    vim.cmd('normal! zz')
  end)
end

--- Highlights, on the other side, what belongs with the cursor's line.
function Links:follow_cursor()
  local buffer, line = vim.api.nvim_get_current_buf(), vim.fn.line('.')
  if buffer ~= self.source and buffer ~= self.view then
    return
  end
  local in_source, in_view = {}, {}
  for _, op in ipairs(buffer == self.source and self:ops_at(line) or { self.op_of_line[line] }) do
    vim.list_extend(in_source, self:source_lines(op))
    vim.list_extend(in_view, self.lines_of_op[op])
  end
  self:erase(HIGHLIGHTS)
  -- The cursor's own side is left alone, where a highlight would hide a selection.
  local other, lines = self.view, in_view
  if buffer == self.view then
    other, lines = self.source, in_source
  end
  highlight(other, lines)
  reveal(other, lines)
end

return Links
