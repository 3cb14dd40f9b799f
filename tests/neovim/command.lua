-- What `:Mlir` completes and refuses, and the settings.

local t = require('support')

--- Completion gives up on a slow server, so it is tried again.
---@param line string
---@param candidate string
local function completes(line, candidate)
  t.wait_for(candidate, function()
    return vim.list_contains(vim.fn.getcompletion(line, 'cmdline'), candidate)
  end)
end

local client = t.open('command.mlir', { 'gpu.module @m {', '  gpu.func @k() kernel {', '    gpu.return', '  }', '}' })
t.same(vim.fn.getcompletion('Mlir ', 'cmdline'), { 'llvm', 'nvvm', 'pass', 'ptx', 'run', 'stop' })
t.same(vim.fn.getcompletion('silent Mlir! p', 'cmdline'), { 'pass', 'ptx' })
t.same(vim.fn.getcompletion('Mlir run --time --device=c', 'cmdline'), { '--device=cpu', '--device=cuda' })
t.same(vim.fn.getcompletion('Mlir nothing ', 'cmdline'), {})
completes('Mlir ptx sm_9', 'sm_90')
completes('Mlir run --chip=', '--chip=sm_80')
completes('Mlir pass canon', 'canonicalize')
completes('Mlir pass --cse --canon', '--canonicalize')
completes('Mlir pass builtin.module(cse,canon', 'builtin.module(cse,canonicalize')

t.expect_notice('Mlir sass', "'sass' is not one of")
t.expect_notice('Mlir run --fast', "'--fast' is not one of")
t.expect_notice('Mlir run --timeout=soon', 'number of seconds')
t.expect_notice('Mlir ptx sm_80 sm_90', 'at most a chip')
t.expect_notice('Mlir ptx voodoo', 'voodoo')

client:stop(true)
t.wait_for('the client to go', function()
  return vim.lsp.get_client_by_id(client.id) == nil
end)
t.expect_notice('Mlir ptx', 'no server is attached')

vim.lsp.config('mlir_analyzer', { settings = { ['mlir-analyzer'] = { chip = 'sm_86' } } })
vim.cmd('silent edit')
client = t.wait_for_server()
t.wait_for('the chip of the settings', function()
  return (require('mlir_analyzer.server').status(client, vim.api.nvim_get_current_buf()) or {}).chip == 'sm_86'
end)
vim.cmd('Mlir ptx')
t.window_with('.target sm_86')
