-- Run by tests/neovim.rs with the plugin on the runtime path and the example as the argument.

package.path = vim.fs.dirname(arg[0]) .. '/?.lua;' .. package.path

for _, steps in ipairs({ 'editing', 'saving', 'linked_view', 'running', 'passes', 'command', 'language', 'manual' }) do
  require(steps)
  -- An error in a callback is only printed.
  local messages = vim.fn.execute('messages')
  assert(not messages:find('stack traceback', 1, true), steps .. ': ' .. messages)
end
io.stdout:write('all steps passed\n')
