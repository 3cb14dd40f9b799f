-- The lowered code beside its source.

local t = require('support')

--- The text of the window's highlighted lines.
---@param window integer
---@return string
local function linked(window)
  local buffer, namespace = vim.api.nvim_win_get_buf(window), vim.api.nvim_create_namespace('mlir_analyzer.linked')
  local lines = vim.tbl_map(function(mark)
    return vim.fn.getbufoneline(buffer, mark[2] + 1)
  end, vim.api.nvim_buf_get_extmarks(buffer, namespace, 0, -1, {}))
  return table.concat(lines, '\n')
end

-- The name would be an expression if the bar took it for a format.
local client = t.open_example('%{1+1}.mlir')
local source = vim.api.nvim_get_current_win()
t.follow_lens(client, 'PTX')
local view = t.window_with('mapa.shared::cluster')
local buffer = vim.api.nvim_win_get_buf(view)
t.same(t.bar(view), ' PTX of %{1+1}.mlir')
t.same({ vim.bo[buffer].filetype, vim.bo[buffer].modifiable, vim.bo[buffer].modeline }, { 'ptx', false, false })

t.go_to('%remote =')
assert(t.has(linked(view), 'mapa.shared::cluster') and not t.has(linked(view), 'barrier'), linked(view))
assert(vim.fn.line('w0', view) > 1, 'the view did not scroll to the line')
t.go_to('// Every block')
t.same(linked(view), '')

-- The links follow edits that are not saved yet.
vim.fn.append(0, { '// One', '// Two' })
vim.api.nvim_set_current_win(view)
t.go_to('mapa.shared')
assert(linked(source):find('^ *%%remote = nvvm.mapa[^\n]*$'), linked(source))
vim.api.nvim_set_current_win(source)
t.same(linked(source), '')

t.replace('constant 1000', 'constant 4321')
vim.cmd('silent write')
t.same(t.window_with('4321'), view)
t.go_to('%remote =')
assert(t.has(linked(view), 'mapa.shared::cluster'), linked(view))

t.replace('arith.subi', 'arith.nothing')
vim.cmd('silent write')
t.wait_for('the reason', function()
  return t.has(t.bar(view), 'out of date')
end)
assert(t.has(t.text(view), '4321'))
t.replace('arith.nothing', 'arith.subi')
vim.cmd('silent write')
t.wait_for('the mended view', function()
  return not t.has(t.bar(view), 'out of date')
end)

-- A change on disk.
vim.fn.writefile(vim.split(t.text(0):gsub('4321', '8765'), '\n'), vim.api.nvim_buf_get_name(0))
vim.cmd('silent edit!')
t.same(t.window_with('8765'), view)
t.go_to('%remote =')
assert(t.has(linked(view), 'mapa.shared::cluster'), linked(view))

-- Of two quick commands the last wins, and each takes the same window.
vim.cmd('Mlir nvvm')
vim.cmd('Mlir llvm')
t.same(t.window_with('target triple'), view)
t.same(vim.bo[buffer].syntax, 'llvm')
vim.cmd('Mlir nvvm')
t.same(t.window_with('nvvm.read.ptx.sreg.tid.x '), view)
t.same(vim.lsp.get_clients({ bufnr = buffer }), {})
vim.api.nvim_win_call(view, function()
  vim.cmd('Mlir ptx sm_100')
end)
t.same(t.window_with('.target sm_100'), view)
t.same(#vim.api.nvim_list_wins(), 2)

vim.api.nvim_set_current_win(view)
t.go_to('mapa.shared')
vim.cmd('normal q')
t.same({ vim.api.nvim_list_wins(), linked(source) }, { { source }, '' })
t.same(vim.fn.exists('#mlir_analyzer.view.' .. buffer), 0)

-- The view stays with its chunk while lines come and go above it, and goes with its source.
local chunks = {}
for _, name in ipairs({ 'first', 'second' }) do
  vim.list_extend(chunks, { 'gpu.module @m {', ('  gpu.func @%s() kernel {'):format(name), '    gpu.return', '  }' })
  vim.list_extend(chunks, { '}', name == 'first' and '// -----' or nil })
end
t.open('chunks.mlir', chunks)
t.go_to('@second')
vim.cmd('Mlir ptx')
view = t.window_with('.entry second')
t.replace('@second', '@renamed')
vim.fn.append(0, vim.fn['repeat']({ '// Above' }, 20))
vim.cmd('silent write')
t.same(t.window_with('.entry renamed'), view)
buffer = vim.api.nvim_win_get_buf(view)
vim.cmd('bwipeout')
t.wait_for('the view to go', function()
  return not vim.api.nvim_buf_is_valid(buffer)
end)
