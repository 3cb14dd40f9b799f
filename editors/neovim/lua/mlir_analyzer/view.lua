-- The lowered code beside its source: one view for each source buffer, renewed on each save.

local Links = require('mlir_analyzer.links')
local scratch = require('mlir_analyzer.scratch')
local server = require('mlir_analyzer.server')

local M = {}

---@class mlir_analyzer.Listing
---@field text string
---@field language 'mlir'|'llvm'|'ptx'
---@field map (lsp.Range|vim.NIL)[]
---@field version integer
---@field warnings string[]

---@class mlir_analyzer.View
---@field buffer integer
---@field links mlir_analyzer.Links
---@field call mlir_analyzer.Call What it shows.
---@field title? string
---@field anchor? integer An extmark in the chunk that it shows.

local ANCHORS = vim.api.nvim_create_namespace('mlir_analyzer.chunk')
local NAMES = { mlir = 'NVVM', llvm = 'LLVM IR', ptx = 'PTX' }

--- By source buffer.
---@type table<integer, mlir_analyzer.View>
local views = {}

--- The one request of each source buffer whose reply is still wanted.
---@type table<integer, { call: mlir_analyzer.Call, id: integer? }>
local requests = {}

---@param source integer
local function abandon_request(source)
  local request = requests[source]
  requests[source] = nil
  if request then
    server.cancel(request.call.client, request.id)
  end
end

---@param call mlir_analyzer.Call
---@param handler fun(failure: string?, listing: mlir_analyzer.Listing)
local function lower(call, handler)
  abandon_request(call.source)
  local request = { call = call }
  requests[call.source] = request
  request.id = server.execute(call, function(failure, listing)
    if requests[call.source] == request then
      requests[call.source] = nil
      if vim.api.nvim_buf_is_loaded(call.source) then
        handler(failure, listing)
      end
    end
  end)
end

---@param view mlir_analyzer.View
---@param listing mlir_analyzer.Listing
local function display(view, listing)
  local source, chip = view.call.source, view.call.arguments.chip
  view.title = ('%s of %s%s'):format(NAMES[listing.language], scratch.file_name(source), chip and ' for ' .. chip or '')
  scratch.fill(view.buffer, listing.text, listing.language)
  -- The ranges of another version would point at the wrong ops.
  local is_current = listing.version == vim.lsp.util.buf_versions[source]
  scratch.title(view.buffer, view.title, not is_current and 'out of date: save to link it' or nil)
  view.links:set(is_current and listing.map or {})
  view.links:follow_cursor()
end

--- A failure leaves the last good code in place.
---@param view mlir_analyzer.View
local function refresh(view)
  local call = view.call
  local client = server.client_of(call.source)
  if not client then
    return
  end
  call.client, call.arguments.uri = client, vim.uri_from_bufnr(call.source)
  local row = view.anchor and vim.api.nvim_buf_get_extmark_by_id(call.source, ANCHORS, view.anchor, {})[1]
  call.arguments.position = row and { line = row, character = 0 } or nil
  lower(call, function(failure, listing)
    if failure then
      scratch.title(view.buffer, view.title, 'out of date: ' .. failure)
    else
      display(view, listing)
    end
  end)
end

---@param call mlir_analyzer.Call
---@return mlir_analyzer.View
local function create(call)
  local source, buffer = call.source, scratch.create(call.source)
  local view = { buffer = buffer, links = Links.new(source, buffer), call = call }
  local group = vim.api.nvim_create_augroup('mlir_analyzer.view.' .. buffer, {})
  ---@param events vim.api.keyset.events|vim.api.keyset.events[]
  ---@param target integer
  ---@param callback fun()
  local function on(events, target, callback)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = target, callback = callback })
  end
  for _, side in ipairs({ source, buffer }) do
    on({ 'CursorMoved', 'CursorMovedI', 'WinEnter' }, side, function()
      view.links:follow_cursor()
    end)
  end
  -- The server attaches anew when the file is read again, or when it is restarted.
  on({ 'BufWritePost', 'LspAttach' }, source, function()
    -- What the user has just asked for comes first.
    if not requests[source] or requests[source].call == view.call or requests[source].call.client:is_stopped() then
      refresh(view)
    end
  end)
  on('BufUnload', source, function()
    view.links:clear()
    -- `:edit` unloads a buffer too, but only for a moment.
    vim.schedule(function()
      if not vim.api.nvim_buf_is_loaded(source) and vim.api.nvim_buf_is_valid(buffer) then
        vim.api.nvim_buf_delete(buffer, { force = true })
      end
    end)
  end)
  on('BufUnload', buffer, function()
    views[source] = nil
    abandon_request(source)
    view.links:clear()
    vim.api.nvim_del_augroup_by_id(group)
  end)
  return view
end

---@param call mlir_analyzer.Call
function M.open(call)
  lower(call, function(failure, listing)
    if failure then
      return vim.notify(failure, vim.log.levels.ERROR)
    end
    local source, position = call.source, call.arguments.position
    local view = views[source] or create(call)
    views[source], view.call = view, call
    vim.api.nvim_buf_clear_namespace(source, ANCHORS, 0, -1)
    view.anchor = position and vim.api.nvim_buf_set_extmark(source, ANCHORS, position.line, 0, { strict = false })
    scratch.show(view.buffer, 'right', { 'wrap' })
    display(view, listing)
    if #listing.warnings > 0 then
      vim.notify(table.concat(listing.warnings, '\n'), vim.log.levels.WARN)
    end
  end)
end

return M
