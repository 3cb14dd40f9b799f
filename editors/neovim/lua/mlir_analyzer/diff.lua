-- The IR before and after some passes, as a diff in a tab page of its own.

local scratch = require('mlir_analyzer.scratch')
local server = require('mlir_analyzer.server')

local M = {}

---@param call mlir_analyzer.Call
function M.compare(call)
  server.execute(call, function(failure, after)
    if failure then
      return vim.notify(failure, vim.log.levels.ERROR)
    end
    if call.arguments.pipeline and after.text == after.before.text then
      return vim.notify(('%s changes nothing'):format(call.arguments.pipeline))
    end
    local left, right = scratch.create(call.source), scratch.create(call.source)
    vim.cmd('tab sbuffer ' .. left)
    vim.api.nvim_open_win(right, true, { split = 'right' })
    for buffer, side in pairs({ [left] = after.before, [right] = after }) do
      scratch.fill(buffer, side.text, after.language)
      scratch.title(buffer, side.title)
      vim.api.nvim_buf_call(buffer, vim.cmd.diffthis)
      vim.keymap.set('n', 'q', '<Cmd>tabclose<CR>', { buffer = buffer, nowait = true, desc = 'Close this diff' })
    end
  end)
end

--- Asks for the passes if the call names none.
---@param call mlir_analyzer.Call
function M.preview(call)
  if type(call.arguments.pipeline) == 'string' then
    return M.compare(call)
  end
  vim.ui.input({ prompt = 'Passes: ' }, function(pipeline)
    if pipeline and pipeline:find('%S') then
      call.arguments.pipeline = pipeline
      M.compare(call)
    end
  end)
end

return M
