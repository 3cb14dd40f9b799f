if vim.g.loaded_mlir_analyzer then
  return
end
vim.api.nvim_set_var('loaded_mlir_analyzer', true)

if vim.fn.has('nvim-0.11') == 0 then
  return vim.notify('mlir-analyzer needs Neovim 0.11 or later', vim.log.levels.WARN)
end

vim.filetype.add({ extension = { ttir = 'mlir', ttgir = 'mlir' } })
vim.lsp.enable('mlir_analyzer')
vim.api.nvim_set_hl(0, 'MlirLinked', { link = 'Visual', default = true })
-- Neovim would draw a value plain once the server has named it, and so undo the syntax's colour.
vim.api.nvim_set_hl(0, '@lsp.type.variable.mlir', { link = 'Identifier', default = true })

vim.api.nvim_create_user_command('Mlir', function(call)
  require('mlir_analyzer.ex').execute(call)
end, {
  nargs = '+',
  bang = true,
  desc = 'Run, lower or transform the MLIR in this buffer',
  complete = function(lead, line, cursor)
    return require('mlir_analyzer.ex').complete(lead, line:sub(1, cursor))
  end,
})
