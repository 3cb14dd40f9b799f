-- A fault that only lowering finds is shown after a save.

local t = require('support')

local faulty = vim.fn.readfile('tests/cases/on-save/lowering--unknown-intrinsic.bad.mlir')
t.open('saving.mlir', vim.split(table.concat(faulty, '\n'):gsub('lane%.id', 'laneid'), '\n'))

local line = t.replace('laneid', 'lane.id')
vim.cmd('silent write')
t.wait_for('the on-save diagnostic', function()
  return vim.iter(vim.diagnostic.get(0, { lnum = line - 1 })):any(function(diagnostic)
    return diagnostic.code == 'lowering'
  end)
end)

t.expect_notice('Mlir ptx', ('line %d: '):format(line))
t.same(#vim.api.nvim_list_wins(), 1)
