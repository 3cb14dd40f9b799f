// A strict stand-in for libcuda.so.1, compiled against cuda.h so that its signatures are the real ones.
//
// It runs no kernels. The host cannot touch its device memory, and copies happen as late as their streams allow.
// STAND_IN_CAPABILITY, STAND_IN_DRIVER and STAND_IN_GPUS say what it poses as, and the kernel STAND_IN_FAULT fails.
#define _GNU_SOURCE
#include "stand_in.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#undef cuEventElapsedTime

enum { MAX = 4096, DEFAULT_SHARED = 48 << 10, MAX_SHARED = 227 << 10 };

struct CUctx_st { int ordinal; };
struct CUmod_st { CUcontext context; char *ptx; };
struct CUfunc_st { CUmodule module; char *name; int dynamic_limit, allows_large_clusters; };
struct CUevent_st { CUstream stream; int count, is_timed, is_destroyed; };
struct Work { char *to, *from; size_t size; int owns_source, fails; struct CUevent_st awaited; };
struct CUstream_st { CUcontext context; int queued, done; struct Work *work; };
struct Range { char *address, *bytes; size_t size; int is_live; };

static struct CUctx_st contexts[8];
static struct CUstream_st streams[MAX];
static struct Range allocations[MAX], registrations[MAX];
static int is_initialised, stream_count = 1, allocation_count, registration_count;
static CUresult sticky;
static _Thread_local CUcontext current[8];
static _Thread_local int depth;

void misuse(const char *function, const char *condition) {
  fprintf(stderr, "stand-in: %s requires %s\n", function, condition);
  _exit(99);
}

void note(const char *format, ...) {
  const char *path = getenv("STAND_IN_LOG");
  FILE *log = path ? fopen(path, "a") : NULL;
  if (!log) return;
  va_list arguments;
  va_start(arguments, format);
  vfprintf(log, format, arguments);
  va_end(arguments);
  fputc('\n', log);
  fclose(log);
}

static int setting(const char *name, int otherwise) {
  const char *value = getenv(name);
  return value ? atoi(value) : otherwise;
}

static int capability(void) { return setting("STAND_IN_CAPABILITY", 90); }
static int version(void) { return setting("STAND_IN_DRIVER", 13000); }

void require_context(void) { REQUIRE(is_initialised && depth > 0); }
#define ENTER() require_context(); if (sticky) return sticky

static struct Range *range_at(struct Range *ranges, int count, const char *address) {
  for (int i = count - 1; i >= 0; i--)
    if (address >= ranges[i].address && address < ranges[i].address + ranges[i].size) return &ranges[i];
  return NULL;
}

void *device_bytes(const void *address, size_t size) {
  struct Range *range = range_at(allocations, allocation_count, address);
  REQUIRE(range && range->is_live && (const char *)address + size <= range->address + range->size);
  return range->bytes + ((const char *)address - range->address);
}

static char *any_bytes(char *address, size_t size) {
  return range_at(allocations, allocation_count, address) ? device_bytes(address, size) : address;
}

static CUstream checked(CUstream stream) {
  REQUIRE(!stream || (stream > streams && stream < streams + stream_count));
  return stream ? stream : streams;
}

static void drain_to(CUstream stream, int count) {
  while (stream->done < count) {
    struct Work work = stream->work[stream->done++];
    if (work.awaited.stream) drain_to(work.awaited.stream, work.awaited.count);
    if (work.size) memmove(any_bytes(work.to, work.size), any_bytes(work.from, work.size), work.size);
    if (work.owns_source) free(work.from);
    if (work.fails) sticky = CUDA_ERROR_ILLEGAL_ADDRESS;
  }
}

void drain(CUstream stream) { drain_to(checked(stream), checked(stream)->queued); }

static CUresult enqueue(CUstream stream, struct Work work) {
  stream = checked(stream);
  if (stream->queued % MAX == 0) stream->work = reallocarray(stream->work, stream->queued + MAX, sizeof work);
  stream->work[stream->queued++] = work;
  return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char **text) {
  switch (error) {
#define NAME(name) case name: *text = #name; return CUDA_SUCCESS
    NAME(CUDA_ERROR_INVALID_VALUE);
    NAME(CUDA_ERROR_OUT_OF_MEMORY);
    NAME(CUDA_ERROR_INVALID_DEVICE);
    NAME(CUDA_ERROR_ILLEGAL_ADDRESS);
    NAME(CUDA_ERROR_NO_BINARY_FOR_GPU);
    default: return CUDA_ERROR_INVALID_VALUE;
  }
}

CUresult cuInit(unsigned flags) {
  REQUIRE(flags == 0);
  is_initialised = setting("STAND_IN_GPUS", 1) > 0;
  return is_initialised ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

CUresult cuDriverGetVersion(int *result) { return *result = version(), CUDA_SUCCESS; }

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  REQUIRE(is_initialised);
  return *device = ordinal, ordinal >= 0 && ordinal < setting("STAND_IN_GPUS", 1) ? 0 : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDeviceGetName(char *name, int length, CUdevice device) {
  return snprintf(name, length, "Stand-in %d", device), CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  REQUIRE(is_initialised && device < setting("STAND_IN_GPUS", 1));
  switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return *value = capability() / 10, CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return *value = capability() % 10, CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM: return *value = 1, CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: return *value = MAX_SHARED, CUDA_SUCCESS;
    default: misuse(__func__, "a known attribute");
  }
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  REQUIRE(is_initialised && device >= 0 && device < 8);
  contexts[device].ordinal = device;
  return *context = &contexts[device], CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
  REQUIRE(context >= contexts && context < contexts + 8 && depth < 8);
  return current[depth++] = context, CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *context) {
  require_context();
  return *context = current[--depth], CUDA_SUCCESS;
}

CUresult cuCtxSynchronize(void) {
  ENTER();
  for (int i = 0; i < stream_count; i++) drain_to(&streams[i], streams[i].queued);
  return sticky;
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count, CUjit_option *options, void **values) {
  ENTER();
  int major, minor, chip, level = 4, has_log = 0;
  char variant;
  const char *header = strstr(image, "\n.version ");
  REQUIRE(header && sscanf(header, " .version %d.%d .target sm_%d%c", &major, &minor, &chip, &variant) == 4);
  REQUIRE(!strstr(image, ", debug") && !strstr(image, "\t.loc\t"));
  for (unsigned i = 0; i < count; i++) {
    if (options[i] == CU_JIT_OPTIMIZATION_LEVEL) level = (int)(uintptr_t)values[i];
    else if (options[i] == CU_JIT_ERROR_LOG_BUFFER) *(char *)values[i] = 0, has_log++;
    else REQUIRE(options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES && values[i]), has_log--;
  }
  REQUIRE(level > 0 && level <= 4 && has_log == 0);
  if (variant == 'a' ? chip != capability() : chip > capability()) return CUDA_ERROR_NO_BINARY_FOR_GPU;
  if (major + 4 > version() / 1000) return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
  *module = malloc(sizeof **module);
  **module = (struct CUmod_st){current[depth - 1], strdup(image)};
  note("load sm_%d on GPU %d", chip, current[depth - 1]->ordinal);
  return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) {
  ENTER();
  REQUIRE(module->context == current[depth - 1]);
  return module->context = NULL, CUDA_SUCCESS;
}

static const char *entry_of(CUmodule module, const char *name) {
  char header[512];
  snprintf(header, sizeof header, ".entry %s(", name);
  return strstr(module->ptx, header);
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  ENTER();
  REQUIRE(module->context == current[depth - 1]);
  if (!entry_of(module, name)) return CUDA_ERROR_NOT_FOUND;
  *function = malloc(sizeof **function);
  **function = (struct CUfunc_st){module, strdup(name), DEFAULT_SHARED, 0};
  return CUDA_SUCCESS;
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
  ENTER();
  REQUIRE(function->module->context == current[depth - 1]);
  REQUIRE(attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK || attribute == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
  return *value = attribute == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES ? 0 : 1024, CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  ENTER();
  if (attribute == CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED) return function->allows_large_clusters = value, 0;
  REQUIRE(attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
  return value > MAX_SHARED ? CUDA_ERROR_INVALID_VALUE : (function->dynamic_limit = value, CUDA_SUCCESS);
}

// Logs the arguments as the kernel's PTX declares them. An address in known memory is shown by its kind.
static void describe_arguments(FILE *out, CUfunction function, void **arguments) {
  const char *at = entry_of(function->module, function->name), *end = strchr(at, ')');
  for (int i = 0; (at = strstr(at + 1, ".param .")) && at < end; i++) {
    uint64_t value = 0;
    memcpy(&value, arguments[i], atoi(at + strlen(".param .u")) / 8);
    char *address = (char *)value;
    struct Range *registered = range_at(registrations, registration_count, address);
    if (range_at(allocations, allocation_count, address)) device_bytes(address, 1), fputs(" device", out);
    else if (registered && registered->is_live) fputs(" registered", out);
    else if (value >> 32) fputs(" other", out);
    else fprintf(out, " %u", (unsigned)value);
  }
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **arguments, void **extra) {
  ENTER();
  REQUIRE(!extra && function->module->context == current[depth - 1] && config->numAttrs <= 1);
  REQUIRE(!config->hStream || checked(config->hStream)->context == current[depth - 1]);
  if (config->blockDimX * config->blockDimY * config->blockDimZ > 1024 || (int)config->sharedMemBytes > function->dynamic_limit)
    return CUDA_ERROR_INVALID_VALUE;
  char line[4096];
  FILE *out = fmemopen(line, sizeof line, "w");
  fprintf(out, "launch %s on GPU %d grid %ux%ux%u block %ux%ux%u shared %u", function->name, current[depth - 1]->ordinal,
          config->gridDimX, config->gridDimY, config->gridDimZ, config->blockDimX, config->blockDimY, config->blockDimZ,
          config->sharedMemBytes);
  if (config->numAttrs) {
    REQUIRE(version() >= 12000 && capability() >= 90 && config->attrs->id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION);
    unsigned x = config->attrs->value.clusterDim.x, y = config->attrs->value.clusterDim.y, z = config->attrs->value.clusterDim.z;
    REQUIRE(config->gridDimX % x == 0 && config->gridDimY % y == 0 && config->gridDimZ % z == 0);
    REQUIRE(x * y * z <= 8 || function->allows_large_clusters);
    fprintf(out, " cluster %ux%ux%u", x, y, z);
  }
  fputs(" arguments", out);
  describe_arguments(out, function, arguments);
  fclose(out);
  note("%s", line);
  const char *failing = getenv("STAND_IN_FAULT");
  return enqueue(config->hStream, (struct Work){.fails = failing && !strcmp(failing, function->name)});
}

CUresult cuLaunchKernel(CUfunction function, unsigned x, unsigned y, unsigned z, unsigned width, unsigned height,
                        unsigned length, unsigned shared, CUstream stream, void **arguments, void **extra) {
  CUlaunchConfig config = {x, y, z, width, height, length, shared, stream, NULL, 0};
  return cuLaunchKernelEx(&config, function, arguments, extra);
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  ENTER();
  REQUIRE(flags == CU_STREAM_NON_BLOCKING && stream_count < MAX);
  *stream = &streams[stream_count++];
  return (*stream)->context = current[depth - 1], CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream stream) {
  ENTER();
  return drain(stream), sticky;
}

static CUevent live(CUevent event) {
  REQUIRE(((CUstream)event < streams || (CUstream)event >= streams + MAX) && !event->is_destroyed);
  return event;
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  ENTER();
  REQUIRE(flags == 0 && live(event)->stream);
  return enqueue(stream, (struct Work){.awaited = *event});
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
  ENTER();
  REQUIRE(flags == CU_EVENT_DEFAULT || flags == CU_EVENT_DISABLE_TIMING);
  *event = calloc(1, sizeof **event);
  return (*event)->is_timed = flags == CU_EVENT_DEFAULT, CUDA_SUCCESS;
}

CUresult cuEventDestroy(CUevent event) {
  ENTER();
  return live(event)->is_destroyed = 1, CUDA_SUCCESS;
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  ENTER();
  live(event)->stream = checked(stream);
  return event->count = event->stream->queued, CUDA_SUCCESS;
}

CUresult cuEventSynchronize(CUevent event) {
  ENTER();
  REQUIRE(live(event)->stream);
  return drain_to(event->stream, event->count), sticky;
}

// Each launch takes a quarter of a millisecond.
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
  ENTER();
  REQUIRE(live(start)->is_timed && live(end)->is_timed && start->stream == end->stream && end->count <= end->stream->done);
  return *milliseconds = 0.25f * (float)(end->count - start->count), CUDA_SUCCESS;
}

static CUresult allocate(CUdeviceptr *address, size_t size, int is_managed) {
  ENTER();
  REQUIRE(size > 0 && allocation_count < MAX);
  if (size >> 32) return CUDA_ERROR_OUT_OF_MEMORY;
  char *pages = mmap(NULL, size + 1, is_managed ? PROT_READ | PROT_WRITE : PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  allocations[allocation_count++] = (struct Range){pages, is_managed ? pages : memset(malloc(size), 0xAB, size), size, 1};
  return *address = (CUdeviceptr)pages, CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t size) { return allocate(address, size, 0); }

CUresult cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags) {
  REQUIRE(flags == CU_MEM_ATTACH_GLOBAL);
  return allocate(address, size, 1);
}

CUresult cuMemFree(CUdeviceptr address) {
  ENTER();
  struct Range *range = range_at(allocations, allocation_count, (char *)address);
  if (!range || !range->is_live || range->address != (char *)address) return CUDA_ERROR_INVALID_VALUE;
  return range->is_live = 0, CUDA_SUCCESS;
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  ENTER();
  struct Work work = {(char *)to, (char *)from, size, 0, 0, {0}};
  // Pageable memory is read before the call returns.
  if (any_bytes(work.from, size) == work.from) work.from = memcpy(malloc(size), work.from, size), work.owns_source = 1;
  return enqueue(stream, work);
}

static CUresult fill(CUdeviceptr to, const void *value, size_t width, size_t count, CUstream stream) {
  ENTER();
  REQUIRE(to % width == 0 && device_bytes((void *)to, width * count));
  char *pattern = malloc(width * count);
  for (size_t i = 0; i < count; i++) memcpy(pattern + i * width, value, width);
  return enqueue(stream, (struct Work){(char *)to, pattern, width * count, 1, 0, {0}});
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return fill(to, &value, sizeof value, count, stream);
}

CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return fill(to, &value, sizeof value, count, stream);
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return fill(to, &value, sizeof value, count, stream);
}

CUresult cuMemHostRegister(void *address, size_t size, unsigned flags) {
  ENTER();
  REQUIRE(size > 0 && flags == 0 && registration_count < MAX && !range_at(allocations, allocation_count, address));
  for (struct Range *known = registrations; known < registrations + registration_count; known++)
    if (known->is_live && (char *)address < known->address + known->size && known->address < (char *)address + size)
      return CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED;
  registrations[registration_count++] = (struct Range){address, address, size, 1};
  note("register %zu", size);
  return CUDA_SUCCESS;
}

CUresult cuMemHostUnregister(void *address) {
  ENTER();
  struct Range *range = range_at(registrations, registration_count, address);
  if (!range || !range->is_live || range->address != address) return CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED;
  return range->is_live = 0, CUDA_SUCCESS;
}

CUresult cuTensorMapEncodeTiled(CUtensorMap *map, CUtensorMapDataType type, cuuint32_t rank, void *address,
                                const cuuint64_t *sizes, const cuuint64_t *strides, const cuuint32_t *box,
                                const cuuint32_t *steps, CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill outside) {
  ENTER();
  static const unsigned widths[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2};
  REQUIRE(version() >= 12000 && capability() >= 90 && (uintptr_t)map % 64 == 0 && type <= CU_TENSOR_MAP_DATA_TYPE_BFLOAT16);
  unsigned alignment = interleave == CU_TENSOR_MAP_INTERLEAVE_32B ? 32 : 16, row = box[0] * widths[type];
  int is_valid = rank >= (interleave ? 3 : 1) && rank <= 5 && (uintptr_t)address % alignment == 0;
  is_valid &= interleave ? alignment == 16 || swizzle == CU_TENSOR_MAP_SWIZZLE_32B : row % 16 == 0 && (!swizzle || row <= 16u << swizzle);
  is_valid &= !outside || type >= CU_TENSOR_MAP_DATA_TYPE_FLOAT16;
  char line[512] = "";
  size_t extent = sizes[0] * widths[type];
  for (unsigned i = 0; i < rank; i++) {
    uint64_t stride = i ? strides[i - 1] : widths[type];
    is_valid &= sizes[i] - 1 < 1ull << 32 && box[i] - 1 < 256 && steps[i] == 1 && (!i || (stride % alignment == 0 && !(stride >> 40)));
    extent += i ? (sizes[i] - 1) * stride : 0;
    snprintf(line + strlen(line), 64, " [size %lu stride %lu box %u]", sizes[i], stride, box[i]);
  }
  if (!is_valid) return CUDA_ERROR_INVALID_VALUE;
  any_bytes(address, extent);
  note("tensor map type %d%s interleave %d swizzle %d l2 %d fill %d", type, line, interleave, swizzle, promotion, outside);
  return memset(map, 0x7A, sizeof *map), CUDA_SUCCESS;
}
