// The few calls that MLIR's C API lacks. `shim.rs` declares them.

#include <new>

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/ExecutionEngine/ExecutionEngine.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"

using mlir::AsmParserState;

namespace test {
void registerTestTransformDialectExtension(mlir::DialectRegistry &);
}

extern "C" {

void analyzerRegisterTestTransforms([[maybe_unused]] MlirDialectRegistry registry) {
#ifdef HAS_TEST_TRANSFORMS
  test::registerTestTransformDialectExtension(*unwrap(registry));
#endif
}

void analyzerOnOutOfMemory(void (*handler)()) {
  std::set_new_handler(handler);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { std::get_new_handler()(); });
}

// Diagnostics print values with flags of their own, which only this option reaches.
void analyzerNameValuesByLocation() {
  const char *arguments[] = {"", "--mlir-use-nameloc-as-prefix"};
  mlir::registerAsmPrinterCLOptions();
  llvm::cl::ParseCommandLineOptions(2, arguments);
}

void analyzerOmitCurrentOperation(MlirContext context) { unwrap(context)->printOpOnDiagnostic(false); }

bool analyzerIsIsolated(MlirOperation op) { return unwrap(op)->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>(); }

// The C API's own functions build this dictionary anew for each attribute.
MlirAttribute analyzerAttributes(MlirOperation op) { return wrap(unwrap(op)->getAttrDictionary()); }

AsmParserState *analyzerStateCreate() { return new AsmParserState(); }

void analyzerStateDestroy(AsmParserState *state) { delete state; }

bool analyzerParse(MlirContext context, MlirStringRef text, MlirStringRef name, MlirBlock into, AsmParserState *state) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(unwrap(text), unwrap(name)), llvm::SMLoc());
  mlir::FallbackAsmResourceMap resources;
  mlir::ParserConfig config(unwrap(context), /*verifyAfterParse=*/false, &resources);
  return mlir::succeeded(mlir::parseAsmSourceFile(sources, unwrap(into), config, state));
}

void analyzerForEachAlias(const AsmParserState *state, void (*visit)(const void *, const char *, void *), void *data) {
  for (const auto &alias : state->getAttributeAliasDefs())
    visit(nullptr, alias.definition.loc.Start.getPointer(), data);
  for (const auto &alias : state->getTypeAliasDefs())
    visit(nullptr, alias.definition.loc.Start.getPointer(), data);
}

void analyzerForEachOp(const AsmParserState *state, void (*visit)(const void *, const char *, void *), void *data) {
  for (const auto &op : state->getOpDefs())
    visit(op.op, op.loc.Start.getPointer(), data);
}

const char *analyzerArgumentPosition(const AsmParserState *state, MlirBlock block, size_t index) {
  const auto *found = state->getBlockDef(unwrap(block));
  return found && index < found->arguments.size() ? found->arguments[index].loc.Start.getPointer() : nullptr;
}

MlirLocation analyzerFirstPosition(MlirLocation location) {
  auto found = unwrap(location)->findInstanceOf<mlir::FileLineColRange>();
  return found ? wrap(mlir::Location(found)) : location;
}

bool analyzerIsSymbolUnused(MlirOperation symbol, MlirOperation table) {
  return mlir::SymbolTable::symbolKnownUseEmpty(mlir::SymbolTable::getSymbolName(unwrap(symbol)),
                                                &unwrap(table)->getRegion(0));
}

void analyzerReplaceTypes(MlirOperation op, MlirType (*replace)(MlirType, void *), void *data) {
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement([=](mlir::Type type) { return std::optional(unwrap(replace(wrap(type), data))); });
  replacer.recursivelyReplaceElementsIn(unwrap(op), /*replaceAttrs=*/true, /*replaceLocs=*/false, /*replaceTypes=*/true);
}

// NOLINTNEXTLINE(bugprone-easily-swappable-parameters): the C API has one handle type for every op.
void analyzerPrintWithLines(MlirOperation op, MlirOperation scope, MlirOpPrintingFlags flags, MlirStringCallback text,
                            void (*line)(MlirOperation, unsigned, void *), void *data) {
  mlir::AsmState::LocationMap positions;
  mlir::AsmState state(unwrap(scope), *unwrap(flags), &positions);
  mlir::detail::CallbackOstream stream(text, data);
  unwrap(op)->print(stream, state);
  for (const auto &[printed, position] : positions)
    line(wrap(printed), position.first, data);
}

// The C API's own functions drop the resources that no dialect claims.
bool analyzerConvert(MlirContext context, MlirStringRef input, MlirStringRef name, bool toBytecode,
                     MlirStringCallback output, void *data) {
  // Bytecode must be as aligned in memory as the constants in it.
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(input.length, unwrap(name), llvm::Align(4096));
  llvm::copy(unwrap(input), buffer->getBufferStart());
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(buffer), llvm::SMLoc());
  mlir::FallbackAsmResourceMap resources;
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(sources, {unwrap(context), toBytecode, &resources});
  if (!module)
    return false;
  mlir::detail::CallbackOstream stream(output, data);
  if (toBytecode)
    return mlir::succeeded(mlir::writeBytecodeToFile(*module, stream, mlir::BytecodeWriterConfig(resources)));
  mlir::AsmState state(*module, mlir::OpPrintingFlags().enableDebugInfo().printNameLocAsPrefix(false), nullptr, &resources);
  module->print(stream, state);
  return true;
}

bool analyzerDumpRecords(MlirStringRef text) {
  llvm::SourceMgr sources(llvm::vfs::getRealFileSystem());
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(unwrap(text), "main"), llvm::SMLoc());
  llvm::RecordKeeper records;
  if (llvm::TableGenParseFile(sources, records))
    return false;
  // The emitter looks the records' places up in TableGen's global sources.
  llvm::SrcMgr.takeSourceBuffersFrom(sources);
  llvm::EmitJSON(records, llvm::outs());
  llvm::outs().flush();
  return true;
}

// The C API's own function prints the verifier's complaint and drops the module.
LLVMModuleRef analyzerTranslate(MlirOperation op, LLVMContextRef context) {
  auto module = mlir::translateModuleToLLVMIR(unwrap(op), *llvm::unwrap(context), "", /*disableVerification=*/true);
  return llvm::wrap(module.release());
}

void analyzerExpandConstantUsers(LLVMValueRef constant) {
  llvm::convertUsersOfConstantsToInstructions({llvm::unwrap<llvm::Constant>(constant)});
}

void analyzerSplitBefore(LLVMValueRef instruction) {
  auto *first = llvm::unwrap<llvm::Instruction>(instruction);
  first->getParent()->splitBasicBlock(first);
}

void analyzerAddObject(LLVMExecutionEngineRef engine, const char *bytes, size_t length) {
  llvm::MemoryBufferRef buffer({bytes, length}, "");
  llvm::unwrap(engine)->addObjectFile(llvm::cantFail(llvm::object::ObjectFile::createObjectFile(buffer)));
}
}
