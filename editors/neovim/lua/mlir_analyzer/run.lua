-- A run, with its output in a window below the source. Closing the window stops it.

local scratch = require('mlir_analyzer.scratch')
local server = require('mlir_analyzer.server')

local M = {}

---@class mlir_analyzer.Run
---@field call mlir_analyzer.Call
---@field buffer integer
---@field received { stdout: string[], stderr: string[] }
---@field request? integer
---@field is_over? boolean

--- The latest run of each document, by URI.
---@type table<string, mlir_analyzer.Run>
local runs = {}

--- The run that each document's output belongs to, which lags behind `runs` while one is being stopped.
---@type table<string, mlir_analyzer.Run>
local started = {}

---@param run mlir_analyzer.Run
---@param state string
---@param has_failed? boolean
local function report(run, state, has_failed)
  local title = 'Run of ' .. scratch.file_name(run.call.source)
  scratch.title(run.buffer, has_failed and title or title .. ' · ' .. state, has_failed and state or nil)
end

---@param run mlir_analyzer.Run
---@param outcome string
---@param has_failed? boolean
local function finish(run, outcome, has_failed)
  if not run.is_over and vim.api.nvim_buf_is_loaded(run.buffer) then
    local is_mid_line = vim.api.nvim_buf_get_lines(run.buffer, -2, -1, false)[1] ~= ''
    scratch.append(run.buffer, ('%s[%s]'):format(is_mid_line and '\n' or '', outcome))
    report(run, outcome, has_failed)
  end
  run.is_over = true
end

---@param run mlir_analyzer.Run
local function stop(run)
  finish(run, 'stopped')
  server.cancel(run.call.client, run.request)
end

--- A reply can overtake notifications, so its copy of the output has the last word.
---@param run mlir_analyzer.Run
---@param reply { stdout: string, stderr: string }
local function complete_output(run, reply)
  local missing = ''
  for _, stream in ipairs({ 'stdout', 'stderr' }) do
    local received = table.concat(run.received[stream])
    if not vim.startswith(reply[stream], received) then
      scratch.fill(run.buffer, '')
      return scratch.append(run.buffer, reply.stderr .. reply.stdout)
    end
    missing = missing .. reply[stream]:sub(#received + 1)
  end
  scratch.append(run.buffer, missing)
end

--- Output names its document and not its run, so a run starts only once the server has ended the one before.
---@param earlier mlir_analyzer.Run?
---@param start fun()
local function after(earlier, start)
  if earlier and server.is_awaited(earlier.call.client, earlier.request) then
    vim.defer_fn(function()
      after(earlier, start)
    end, 10)
  else
    start()
  end
end

---@param source integer
---@param uri string
---@return integer buffer
local function create_output(source, uri)
  local buffer = scratch.create(source)
  local detach = vim.api.nvim_create_autocmd('LspDetach', {
    buffer = source,
    callback = vim.schedule_wrap(function()
      if runs[uri].call.client:is_stopped() then
        finish(runs[uri], 'the server has stopped', true)
      end
    end),
  })
  vim.api.nvim_create_autocmd('BufUnload', {
    buffer = buffer,
    callback = function()
      -- It has gone already if the source has.
      pcall(vim.api.nvim_del_autocmd, detach)
      runs[uri].is_over = true
      stop(runs[uri])
    end,
  })
  return buffer
end

---@param call mlir_analyzer.Call
function M.start(call)
  local uri = call.arguments.uri
  local earlier = runs[uri]
  if earlier then
    stop(earlier)
  end
  local is_open = earlier and vim.api.nvim_buf_is_loaded(earlier.buffer)
  local buffer = is_open and earlier.buffer or create_output(call.source, uri)
  local run = { call = call, buffer = buffer, received = { stdout = {}, stderr = {} } }
  runs[uri] = run
  -- Line numbers would read as part of the output.
  scratch.show(run.buffer, 'below', { 'number', 'relativenumber' }, math.max(3, math.floor(vim.o.lines / 4)))
  scratch.fill(run.buffer, '')
  report(run, 'running')
  after(started[uri], function()
    if run.is_over then
      return
    end
    started[uri] = run
    run.request = server.execute(call, function(failure, reply)
      if reply and not run.is_over then
        complete_output(run, reply)
      end
      local status = not failure and type(reply.status) == 'number' and reply.status
      finish(run, failure or (status and 'exit status ' .. status or 'killed'), status ~= 0)
    end)
  end)
end

---@param source integer
---@return boolean was_running
function M.stop(source)
  local run = runs[vim.uri_from_bufnr(source)]
  if not run or run.is_over then
    return false
  end
  stop(run)
  return true
end

---@param output { uri: string, stream: 'stdout'|'stderr', text: string }
function M.append(output)
  local run = started[output.uri]
  if run and not run.is_over then
    table.insert(run.received[output.stream], output.text)
    scratch.append(run.buffer, output.text)
  end
end

return M
