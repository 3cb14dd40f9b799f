-- Hands each of the server's commands, from a lens, a code action or `:Mlir`, to what shows its reply.

local diff = require('mlir_analyzer.diff')
local run = require('mlir_analyzer.run')
local view = require('mlir_analyzer.view')

local M = {}

---@type table<string, fun(call: mlir_analyzer.Call)>
local ACTIONS = {
  ['mlir-analyzer.run'] = run.start,
  ['mlir-analyzer.showNvvm'] = view.open,
  ['mlir-analyzer.showLlvm'] = view.open,
  ['mlir-analyzer.showPtx'] = view.open,
  ['mlir-analyzer.previewPasses'] = diff.preview,
  ['mlir-analyzer.compareSnapshots'] = diff.compare,
}

---@param command { command: string, arguments: any[]? }
---@param context { bufnr: integer, client_id: integer }
function M.execute(command, context)
  local source = context.bufnr ~= 0 and context.bufnr or vim.api.nvim_get_current_buf()
  local argument = (command.arguments or {})[1] or vim.uri_from_bufnr(source)
  ACTIONS[command.command]({
    client = assert(vim.lsp.get_client_by_id(context.client_id)),
    source = source,
    command = command.command,
    -- A copy, since Neovim keeps a lens for its next use.
    arguments = type(argument) == 'string' and { uri = argument } or vim.deepcopy(argument),
  })
end

return M
