-- Reads and completes the `:Mlir` command.

local scratch = require('mlir_analyzer.scratch')
local server = require('mlir_analyzer.server')

local M = {}

---@class mlir_analyzer.Subcommand
---@field command? string The server's.
---@field read fun(text: string, bang: boolean): table?, string? Gives the command's arguments, or what is wrong.
---@field offer fun(lead: string, client: vim.lsp.Client?, source: integer): string[]

---@param text string
---@return string[]
local function words(text)
  return vim.split(text, '%s+', { trimempty = true })
end

---@param prefix string
---@param names string[]
---@return string[]
local function prefixed(prefix, names)
  return vim.tbl_map(function(name)
    return prefix .. name
  end, names)
end

---@param client vim.lsp.Client?
---@param source integer
---@return string[]
local function chips(client, source)
  local status = client and server.status(client, source)
  return status and status.chips or {}
end

---@param command string
---@return mlir_analyzer.Subcommand
local function lowering(command)
  return {
    command = command,
    read = function(text)
      if #words(text) > 1 then
        return nil, 'expected at most a chip, such as sm_90'
      end
      return { chip = words(text)[1] }
    end,
    offer = function(_, client, source)
      return chips(client, source)
    end,
  }
end

local RUN_FLAGS = { '--chip=', '--device=', '--entry=', '--no-checks', '--time', '--timeout=' }

---@type mlir_analyzer.Subcommand
local run = {
  command = 'mlir-analyzer.run',
  read = function(text)
    local arguments = {}
    for _, word in ipairs(words(text)) do
      local name, value = word:match('^%-%-(%l+)=(.+)$')
      if name == 'chip' or name == 'device' or name == 'entry' then
        arguments[name] = value
      elseif name == 'timeout' then
        arguments.timeout = value:find('^[%d.]+$') and tonumber(value)
        if not arguments.timeout then
          return nil, '--timeout takes a number of seconds'
        end
      elseif word == '--time' then
        arguments.time = true
      elseif word == '--no-checks' then
        arguments.checks = false
      else
        return nil, ("'%s' is not one of %s"):format(word, table.concat(RUN_FLAGS, ' '))
      end
    end
    return arguments
  end,
  offer = function(lead, client, source)
    if vim.startswith(lead, '--chip=') then
      return prefixed('--chip=', chips(client, source))
    end
    return vim.startswith(lead, '--device=') and prefixed('--device=', { 'auto', 'cpu', 'cuda' }) or RUN_FLAGS
  end,
}

---@type mlir_analyzer.Subcommand
local pass = {
  command = 'mlir-analyzer.previewPasses',
  read = function(text, bang)
    -- Bare names may be parted by spaces. Anything else is for the server to read.
    local pipeline = text:find('^%w[%w%s-]*$') and table.concat(words(text), ',') or text
    return { pipeline = pipeline ~= '' and pipeline or nil, scope = bang and 'function' or 'file' }
  end,
  offer = function(lead, client, source)
    local names = vim.tbl_map(function(known)
      return known.name
    end, client and server.passes(client, source) or {})
    return prefixed(lead:match('^.*[,(]') or lead:match('^%-%-') or '', names)
  end,
}

---@type table<string, mlir_analyzer.Subcommand>
local SUBCOMMANDS = {
  run = run,
  ptx = lowering('mlir-analyzer.showPtx'),
  llvm = lowering('mlir-analyzer.showLlvm'),
  nvvm = lowering('mlir-analyzer.showNvvm'),
  pass = pass,
  stop = {
    read = function(text)
      return text == '' and {} or nil, 'expected no argument'
    end,
    offer = function()
      return {}
    end,
  },
}

local NAMES = vim.fn.sort(vim.tbl_keys(SUBCOMMANDS))

---@param message string
local function fail(message)
  vim.notify('Mlir: ' .. message, vim.log.levels.ERROR)
end

---@param call { args: string, bang: boolean }
function M.execute(call)
  local name, text = vim.trim(call.args):match('^(%S*)%s*(.*)$')
  local subcommand = SUBCOMMANDS[name]
  if not subcommand then
    return fail(("'%s' is not one of %s"):format(name, table.concat(NAMES, ', ')))
  end
  local arguments, problem = subcommand.read(text, call.bang)
  if not arguments then
    return fail(problem --[[@as string]])
  end
  local source = scratch.source_of(vim.api.nvim_get_current_buf())
  local client = vim.api.nvim_buf_is_loaded(source) and server.client_of(source)
  if not client then
    return fail('no server is attached to this buffer; see :checkhealth mlir_analyzer')
  end
  if not subcommand.command then
    return require('mlir_analyzer.run').stop(source) or vim.notify('Mlir: nothing is running')
  end
  local window = scratch.window_here(source)
  if vim.api.nvim_get_current_buf() == source then
    window = vim.api.nvim_get_current_win()
  end
  arguments.uri = vim.uri_from_bufnr(source)
  arguments.position = window and vim.lsp.util.make_position_params(window, client.offset_encoding).position
  require('mlir_analyzer.commands').execute(
    { command = subcommand.command, arguments = { arguments } },
    { bufnr = source, client_id = client.id }
  )
end

---@param lead string The word being typed.
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(lead, line)
  local name = line:match('Ml?i?r?!?%s+(%S+)%s')
  local candidates = NAMES
  if name then
    local source = scratch.source_of(vim.api.nvim_get_current_buf())
    candidates = SUBCOMMANDS[name] and SUBCOMMANDS[name].offer(lead, server.client_of(source), source) or {}
  end
  return vim.tbl_filter(function(candidate)
    return vim.startswith(candidate, lead)
  end, candidates)
end

return M
