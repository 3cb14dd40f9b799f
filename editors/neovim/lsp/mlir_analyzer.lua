---@param command lsp.Command
---@param context { bufnr: integer, client_id: integer }
local function execute(command, context)
  require('mlir_analyzer.commands').execute(command, context)
end

---@type vim.lsp.Config
return {
  cmd = { 'mlir-analyzer', 'lsp' },
  filetypes = { 'mlir' },
  root_markers = { '.git', 'mlir-analyzer.toml' },
  -- The server answers an edit sooner than the default delay of 150 ms.
  flags = { debounce_text_changes = 0 },
  capabilities = { experimental = { mlirAnalyzerCommands = true } },
  commands = {
    ['mlir-analyzer.run'] = execute,
    ['mlir-analyzer.showNvvm'] = execute,
    ['mlir-analyzer.showLlvm'] = execute,
    ['mlir-analyzer.showPtx'] = execute,
    ['mlir-analyzer.previewPasses'] = execute,
    ['mlir-analyzer.compareSnapshots'] = execute,
  },
  handlers = {
    ['mlir-analyzer/output'] = function(_, output)
      require('mlir_analyzer.run').append(output)
    end,
  },
}
