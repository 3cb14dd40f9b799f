-- Talks to the server. The messages are described in docs/editors.md.

local M = {}

--- The one argument of the server's commands.
---@class mlir_analyzer.Arguments
---@field uri string
---@field position? lsp.Position
---@field chip? string
---@field pipeline? string
---@field scope? 'file'|'function'

--- A command, and the buffer that it is about.
---@class mlir_analyzer.Call
---@field client vim.lsp.Client
---@field source integer
---@field command string
---@field arguments mlir_analyzer.Arguments

---@class mlir_analyzer.Status
---@field version string
---@field chip string
---@field chipOrigin string
---@field device string
---@field chips string[]

--- How long the user may be kept waiting, in milliseconds.
local PATIENCE = 5000

---@param buffer integer
---@return vim.lsp.Client?
function M.client_of(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = 'mlir_analyzer' })[1]
end

--- The handler is not called for a request that the server gives up as cancelled.
---@param call mlir_analyzer.Call
---@param handler fun(failure: string?, reply: any)
---@return integer? request
function M.execute(call, handler)
  local params = { command = call.command, arguments = { call.arguments } }
  local sent, request = call.client:request('workspace/executeCommand', params, function(failure, reply)
    handler(failure and failure.message, reply)
  end, call.source)
  if not sent then
    handler('the server has stopped')
  end
  return request
end

---@param client vim.lsp.Client
---@param request integer?
---@return boolean
function M.is_awaited(client, request)
  return request ~= nil and client.requests[request] ~= nil and not client:is_stopped()
end

---@param client vim.lsp.Client
---@param request integer?
function M.cancel(client, request)
  if request and M.is_awaited(client, request) and client.requests[request].type == 'pending' then
    client:cancel_request(request)
  end
end

---@param client vim.lsp.Client
---@param method any One of the server's own, which Neovim's types do not list.
---@param params table
---@param buffer integer
---@return any result
local function ask(client, method, params, buffer)
  return (client:request_sync(method, params, PATIENCE, buffer) or {}).result
end

---@param client vim.lsp.Client
---@param buffer integer
---@return mlir_analyzer.Status?
function M.status(client, buffer)
  return ask(client, 'mlir-analyzer/status', { uri = vim.uri_from_bufnr(buffer) }, buffer)
end

---@param client vim.lsp.Client
---@param buffer integer
---@return { name: string, summary: string }[]
function M.passes(client, buffer)
  return ask(client, 'mlir-analyzer/passes', vim.empty_dict(), buffer) or {}
end

return M
