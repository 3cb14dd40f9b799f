-- Runs, their output, and the ways to stop one.

local t = require('support')

local client = t.open_example('running.mlir')
t.follow_lens(client, 'Run')
local output = t.window_with('[exit status 0]')
assert(t.has(t.text(output), 'running on the CPU simulator'), t.text(output))
assert(t.text(output):find('4969\n.*7844\n.*746646528\n'), t.text(output))

vim.cmd('Mlir run --device=cpu --entry=absent')
t.same(t.window_with('[exit status'), output)
assert(t.has(t.text(output), 'absent') and not t.has(t.text(output), '4969'), t.text(output))

client = t.open('endless.mlir', vim.split([[
func.func @main() {
  cf.br ^again
^again:
  vector.print str "again\n"
  cf.br ^again
}
func.func @brief() {
  vector.print str "vim: set tabstop=3:"
  return
}]], '\n'))

local function start_endless()
  vim.cmd('Mlir run --timeout=600')
  return t.window_with('again')
end

local function wait_for_the_end()
  t.wait_for('the server to end the run', function()
    return not vim.iter(pairs(client.requests)):any(function(_, request)
      return request.method == 'workspace/executeCommand'
    end)
  end)
end

output = start_endless()
vim.cmd('Mlir stop')
wait_for_the_end()
assert(vim.endswith(t.text(output), '\n[stopped]'))
t.expect_notice('Mlir stop', 'nothing is running')

-- A run gets none of the output of the one that it replaces.
start_endless()
vim.cmd('Mlir run --entry=brief')
t.same(t.window_with('[exit status 0]'), output)
assert(not t.has(t.text(output), 'again') and t.has(t.text(output), 'tabstop=3:'), t.text(output):sub(1, 500))
vim.api.nvim_win_call(output, function()
  vim.cmd('silent doautocmd User')
  t.same(vim.bo.tabstop, 8)
end)

vim.api.nvim_win_close(start_endless(), true)
wait_for_the_end()

output = start_endless()
client:stop(true)
t.wait_for('word of the server', function()
  return t.has(t.bar(output), 'the server has stopped')
end)
t.wait_for('the client to go', function()
  return vim.lsp.get_client_by_id(client.id) == nil
end)
