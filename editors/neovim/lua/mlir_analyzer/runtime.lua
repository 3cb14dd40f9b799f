-- Lets this plugin's syntax and indent files give way to another's, wherever that is on the runtime path.

local M = {}

---@param name string Such as `syntax/mlir`.
---@return boolean
function M.is_provided_elsewhere(name)
  return vim.iter(vim.api.nvim_get_runtime_file(name .. '.{vim,lua}', true)):any(function(path)
    local root = vim.fs.dirname(vim.fs.dirname(path))
    -- A file under `after` adds to the main one.
    return vim.fs.basename(root) ~= 'after' and not vim.uv.fs_stat(root .. '/lua/mlir_analyzer')
  end)
end

return M
