# These run the mlir-analyzer on PATH, since building it takes LLVM and several minutes.
- id: mlir-analyzer-check
  name: mlir-analyzer check
  description: Verify MLIR files and apply the GPU rules
  entry: mlir-analyzer check
  language: system
  files: \.(mlir|ttir|ttgir)$
  # One process already uses every core.
  require_serial: true
- id: mlir-analyzer-fmt
  name: mlir-analyzer fmt
  description: Format MLIR files
  entry: mlir-analyzer fmt
  language: system
  files: \.(mlir|ttir|ttgir)$
  require_serial: true
