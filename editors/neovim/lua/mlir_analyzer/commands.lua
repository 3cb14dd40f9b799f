-- Shows what the server's commands give, each in a window of its own.

local M = {}

--- The buffer that each document's run writes to.
---@type table<string, integer>
local outputs = {}

---@param split 'right'|'below'
---@return integer buffer
---@return integer window
local function open_scratch(split)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_set_option_value('bufhidden', 'wipe', { buf = buffer })
  return buffer, vim.api.nvim_open_win(buffer, false, { split = split })
end

---@param buffer integer|nil
---@param text string
local function append(buffer, text)
  if buffer and vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_set_text(buffer, -1, -1, -1, -1, vim.split(text, '\n'))
  end
end

---@param output { uri: string, text: string }
function M.append_output(output)
  append(outputs[output.uri], output.text)
end

--- Closing the window stops the run.
---@param client vim.lsp.Client
---@param params lsp.ExecuteCommandParams
---@param source integer
local function run(client, params, source)
  local uri = vim.uri_from_bufnr(source)
  if outputs[uri] and vim.api.nvim_buf_is_valid(outputs[uri]) then
    vim.api.nvim_buf_delete(outputs[uri], {})
  end
  local buffer = open_scratch('below')
  outputs[uri] = buffer
  local _, id = client:request('workspace/executeCommand', params, function(failure, result)
    append(buffer, failure and failure.message or ('[exit status %s]'):format(result.status))
  end, source)
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buffer,
    callback = function()
      if id and client.requests[id] then
        client:cancel_request(id)
      end
    end,
  })
end

---@param client vim.lsp.Client
---@param params lsp.ExecuteCommandParams
---@param source integer
local function show(client, params, source)
  client:request('workspace/executeCommand', params, function(failure, listing)
    if failure then
      return vim.notify(failure.message, vim.log.levels.ERROR)
    end
    local buffer = open_scratch('right')
    append(buffer, listing.text)
    vim.api.nvim_set_option_value('syntax', listing.language, { buf = buffer })
    for _, warning in ipairs(listing.warnings) do
      vim.notify(warning, vim.log.levels.WARN)
    end
  end, source)
end

--- Opens the IR before and after in a tab of their own.
---@param client vim.lsp.Client
---@param params lsp.ExecuteCommandParams
---@param source integer
local function compare(client, params, source)
  client:request('workspace/executeCommand', params, function(failure, after)
    if failure then
      return vim.notify(failure.message, vim.log.levels.ERROR)
    end
    vim.cmd('tab split')
    local placeholder = vim.api.nvim_get_current_win()
    for _, side in ipairs({ after, after.before }) do
      local buffer, window = open_scratch('right')
      append(buffer, side.text)
      vim.api.nvim_set_option_value('syntax', after.language, { buf = buffer })
      -- A title comes from the file, and must not be read as a format.
      vim.api.nvim_set_option_value('winbar', (side.title:gsub('%%', '%%%%')), { win = window })
      vim.api.nvim_win_call(window, vim.cmd.diffthis)
    end
    vim.api.nvim_win_close(placeholder, true)
  end, source)
end

---@param client vim.lsp.Client
---@param params lsp.ExecuteCommandParams
---@param source integer
local function preview(client, params, source)
  local arguments = params.arguments[1] --[[@as table]]
  if type(arguments.pipeline) == 'string' then
    return compare(client, params, source)
  end
  vim.ui.input({ prompt = 'Passes: ' }, function(pipeline)
    if pipeline then
      arguments.pipeline = pipeline
      compare(client, params, source)
    end
  end)
end

local actions = {
  ['mlir-analyzer.run'] = run,
  ['mlir-analyzer.previewPasses'] = preview,
  ['mlir-analyzer.compareSnapshots'] = compare,
}

---@param command lsp.Command
---@param context { bufnr: integer, client_id: integer }
function M.execute(command, context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  local action = actions[command.command] or show
  action(client, { command = command.command, arguments = command.arguments }, context.bufnr)
end

return M
