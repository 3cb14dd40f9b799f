-- Indents as the server's formatter does, from the lines just above, so that it is instant and needs no server.

local M = {}

--- How many lines an op is taken to have at most.
local REACH = 200
--- How much of each end of a line is read. The middle of a longer one is data.
local EDGE = 1000

--- The line without its indent, its comment and the contents of its strings.
---@param number integer
---@return string
local function code_of(number)
  local line = vim.fn.getline(number)
  if #line > 2 * EDGE then
    return vim.trim(line:sub(1, EDGE):match('^[^"/<({[]*')) .. ' _' .. (line:sub(-EDGE):match('{%s*$') or '')
  end
  return vim.trim((line:gsub('\\.', ''):gsub('"[^"]*"', '""'):gsub('//.*', '')))
end

---@param code string
---@return boolean
local function starts_op(code)
  local rest = code:match('^%%[%w_$.:,%%%s-]*=%s*(.*)')
  if rest then
    -- `%i = %start` goes on from a loop's first line.
    return not rest:find('^%%')
  end
  local word = code:match('^[%a_][%w_$.]*')
  return code:find('^""%(') ~= nil
    or code:find('^[#!][%w_$.]+%s*=') ~= nil
    or (word ~= nil and word:find('.', 1, true) ~= nil and not code:find('^[%w_$.]+%s*='))
    or word == 'module'
    or word == 'return'
    or word == 'call'
end

---@param code string
---@return boolean
local function is_label(code)
  return code:find('^%^.*:$') ~= nil
end

--- How many more braces it opens than it closes. A leading `}` is told by its line's indent already.
---@param code string
---@return integer
local function balance(code)
  local _, opened = code:gsub('{', '')
  local _, closed = code:gsub('}', '')
  return opened - closed + (code:find('^}') and 1 or 0)
end

--- The indent of an op that would start on the line.
---@param number integer
---@return integer
local function op_indent(number)
  local open = 0
  for above = number - 1, math.max(1, number - REACH), -1 do
    local code = code_of(above)
    open = open + balance(code)
    if is_label(code) then
      return vim.fn.indent(above) + (open + 1) * vim.fn.shiftwidth()
    elseif starts_op(code) or code:find('^}') then
      return vim.fn.indent(above) + open * vim.fn.shiftwidth()
    end
  end
  return number > REACH and vim.fn.indent(vim.fn.prevnonblank(number - 1)) or 0
end

---@param number integer
---@return integer
function M.of(number)
  local code, indent = code_of(number), op_indent(number)
  if code:find('^}') or is_label(code) then
    indent = indent - vim.fn.shiftwidth()
  elseif code ~= '' and not starts_op(code) then
    -- An op's further lines are aligned by their writer.
    indent = math.max(indent, vim.fn.indent(number))
  end
  return math.max(0, indent)
end

return M
