// A strict stand-in for libcusparse.so.12, compiled against cusparse.h. It multiplies on the host, entry by entry.
#include "stand_in.h"

#include <complex.h>
#include <cusparse.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef double complex Number;

enum Kind { DESTROYED, VECTOR, DENSE, COO, CSR, CSC, BSR };
enum { BUFFER_BYTES = 96 };

// Every descriptor is one of these. The sizes of a BSR matrix count blocks.
struct Matrix {
  enum Kind kind;
  cudaDataType type;
  int64_t rows, columns, entries, height, width;
  void *values, *outer, *inner;
  cusparseIndexType_t outer_type, inner_type;
};
struct cusparseContext { CUstream stream; };
struct cusparseSpGEMMDescr { int stage; Number *product; };

static size_t width_of(cudaDataType type) {
  switch (type) {
    case CUDA_R_16F: case CUDA_R_16BF: return 2;
    case CUDA_R_32F: return 4;
    case CUDA_R_64F: case CUDA_C_32F: return 8;
    case CUDA_C_64F: return 16;
    default: misuse(__func__, "a floating-point type");
  }
}

// The two 16-bit types are handled as the top bits of a float, which is enough for normal numbers and zero.
static Number read_number(const void *at, cudaDataType type) {
  union { uint32_t bits; float value; } wide = {0};
  memcpy(&wide.bits, at, 2);
  switch (type) {
    case CUDA_R_16F: return wide.bits = (wide.bits & 0x8000) << 16 | (wide.bits & 0x7FFF) << 13, wide.value * 0x1p112f;
    case CUDA_R_16BF: return wide.bits <<= 16, wide.value;
    case CUDA_R_32F: return *(const float *)at;
    case CUDA_R_64F: return *(const double *)at;
    case CUDA_C_32F: return *(const float complex *)at;
    default: return REQUIRE(type == CUDA_C_64F), *(const Number *)at;
  }
}

static void write_number(void *at, cudaDataType type, Number number) {
  union { float value; uint32_t bits; } wide = {(float)creal(number) * (type == CUDA_R_16F ? 0x1p-112f : 1)};
  switch (type) {
    case CUDA_R_16F: *(uint16_t *)at = (wide.bits >> 16 & 0x8000) | (wide.bits >> 13 & 0x7FFF); break;
    case CUDA_R_16BF: *(uint16_t *)at = wide.bits >> 16; break;
    case CUDA_R_32F: *(float *)at = wide.value; break;
    case CUDA_R_64F: *(double *)at = creal(number); break;
    case CUDA_C_32F: *(float complex *)at = number; break;
    default: *(Number *)at = number;
  }
}

static void *element(void *array, size_t width, int64_t index) { return device_bytes((char *)array + index * width, width); }

static int64_t index_at(void *array, cusparseIndexType_t type, int64_t index) {
  REQUIRE(type == CUSPARSE_INDEX_32I || type == CUSPARSE_INDEX_64I);
  return type == CUSPARSE_INDEX_32I ? *(int32_t *)element(array, 4, index) : *(int64_t *)element(array, 8, index);
}

static void set_index(void *array, cusparseIndexType_t type, int64_t index, int64_t value) {
  size_t width = type == CUSPARSE_INDEX_32I ? 4 : 8;
  memcpy(element(array, width, index), &value, width);
}

// Where an entry is stored, or null.
static void *slot(const struct Matrix *m, int64_t row, int64_t column) {
  size_t width = width_of(m->type);
  if (m->kind <= DENSE) return element(m->values, width, row * m->columns + column);
  int64_t outer = m->kind == CSC ? column : row / m->height, inner = m->kind == CSC ? row : column / m->width;
  int64_t first = m->kind == COO ? 0 : index_at(m->outer, m->outer_type, outer);
  int64_t end = m->kind == COO ? m->entries : index_at(m->outer, m->outer_type, outer + 1);
  REQUIRE(end <= m->entries);
  for (int64_t i = first; i < end; i++)
    if (index_at(m->inner, m->inner_type, i) == inner && (m->kind != COO || index_at(m->outer, m->outer_type, i) == outer))
      return element(m->values, width, (i * m->height + row % m->height) * m->width + column % m->width);
  return NULL;
}

static Number entry(const struct Matrix *m, cusparseOperation_t mode, int64_t row, int64_t column) {
  void *at = mode == CUSPARSE_OPERATION_NON_TRANSPOSE ? slot(m, row, column) : slot(m, column, row);
  Number number = at ? read_number(at, m->type) : 0;
  return mode == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE ? conj(number) : number;
}

static int64_t size(const struct Matrix *m, cusparseOperation_t mode, int axis) {
  return (mode == CUSPARSE_OPERATION_NON_TRANSPOSE) == (axis == 0) ? m->rows * m->height : m->columns * m->width;
}

struct Product {
  cusparseHandle_t handle;
  cusparseOperation_t mode_a, mode_b;
  const void *alpha, *beta;
  const struct Matrix *a, *b;
  struct Matrix *c;
  cudaDataType compute;
  int algorithm;
};

static void check(struct Product p, int is_sparse_a, enum Kind b, int is_sparse_c) {
  require_context();
  REQUIRE(p.algorithm == 0 && p.a->kind && p.c->kind && p.b->kind == b);
  REQUIRE((p.a->kind > DENSE) == is_sparse_a && (p.c->kind > DENSE) == is_sparse_c);
  REQUIRE(read_number(p.alpha, p.compute) == 1 && read_number(p.beta, p.compute) == 1);
  REQUIRE(size(p.a, p.mode_a, 1) == size(p.b, p.mode_b, 0));
  REQUIRE(size(p.a, p.mode_a, 0) == size(p.c, 0, 0) && size(p.b, p.mode_b, 1) == size(p.c, 0, 1));
  drain(p.handle->stream);
}

static Number dot(struct Product p, int64_t row, int64_t column) {
  Number sum = 0;
  for (int64_t k = 0; k < size(p.a, p.mode_a, 1); k++) sum += entry(p.a, p.mode_a, row, k) * entry(p.b, p.mode_b, k, column);
  return sum;
}

static cusparseStatus_t accumulate(struct Product p, void *buffer) {
  device_bytes(buffer, BUFFER_BYTES);
  for (int64_t row = 0; row < size(p.c, 0, 0); row++)
    for (int64_t column = 0; column < size(p.c, 0, 1); column++) {
      void *at = slot(p.c, row, column);
      if (at) write_number(at, p.c->type, read_number(at, p.c->type) + dot(p, row, column));
    }
  note("product in type %d", p.compute);
  return CUSPARSE_STATUS_SUCCESS;
}

static cusparseStatus_t create(void *descriptor, struct Matrix matrix, cusparseIndexBase_t base, cusparseOrder_t order) {
  REQUIRE(base == CUSPARSE_INDEX_BASE_ZERO && order == CUSPARSE_ORDER_ROW && matrix.rows > 0 && matrix.columns > 0);
  return *(void **)descriptor = memcpy(malloc(sizeof matrix), &matrix, sizeof matrix), CUSPARSE_STATUS_SUCCESS;
}

static cusparseStatus_t destroy(const void *descriptor, enum Kind least, enum Kind most) {
  struct Matrix *matrix = (struct Matrix *)descriptor;
  REQUIRE(matrix->kind >= least && matrix->kind <= most);
  return matrix->kind = DESTROYED, CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle) {
  require_context();
  return *handle = calloc(1, sizeof **handle), CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream) { return handle->stream = stream, 0; }

cusparseStatus_t cusparseCreateDnVec(cusparseDnVecDescr_t *vector, int64_t length, void *values, cudaDataType type) {
  return create(vector, (struct Matrix){VECTOR, type, length, 1, 0, 1, 1, .values = values}, 0, CUSPARSE_ORDER_ROW);
}

cusparseStatus_t cusparseCreateDnMat(cusparseDnMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t leading,
                                     void *values, cudaDataType type, cusparseOrder_t order) {
  REQUIRE(leading == columns);
  return create(matrix, (struct Matrix){DENSE, type, rows, columns, 0, 1, 1, .values = values}, 0, order);
}

#define SHAPE cusparseSpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t entries
#define ARRAYS void *outer, void *inner, void *values, cusparseIndexType_t outer_type
#define SPARSE(kind, height, width, inner_type) \
  (struct Matrix){kind, type, rows, columns, entries, height, width, values, outer, inner, outer_type, inner_type}

cusparseStatus_t cusparseCreateCoo(SHAPE, ARRAYS, cusparseIndexBase_t base, cudaDataType type) {
  return create(matrix, SPARSE(COO, 1, 1, outer_type), base, CUSPARSE_ORDER_ROW);
}

cusparseStatus_t cusparseCreateCsr(SHAPE, ARRAYS, cusparseIndexType_t inner_type, cusparseIndexBase_t base, cudaDataType type) {
  return create(matrix, SPARSE(CSR, 1, 1, inner_type), base, CUSPARSE_ORDER_ROW);
}

cusparseStatus_t cusparseCreateCsc(SHAPE, ARRAYS, cusparseIndexType_t inner_type, cusparseIndexBase_t base, cudaDataType type) {
  return create(matrix, SPARSE(CSC, 1, 1, inner_type), base, CUSPARSE_ORDER_ROW);
}

cusparseStatus_t cusparseCreateBsr(SHAPE, int64_t height, int64_t width, ARRAYS, cusparseIndexType_t inner_type,
                                   cusparseIndexBase_t base, cudaDataType type, cusparseOrder_t order) {
  return create(matrix, SPARSE(BSR, height, width, inner_type), base, order);
}

cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t vector) { return destroy(vector, VECTOR, VECTOR); }
cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t matrix) { return destroy(matrix, DENSE, DENSE); }
cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t matrix) { return destroy(matrix, COO, BSR); }

cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t descriptor, int64_t *rows, int64_t *columns, int64_t *entries) {
  const struct Matrix *matrix = (const void *)descriptor;
  return *rows = matrix->rows, *columns = matrix->columns, *entries = matrix->entries, CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t descriptor, void *outer, void *inner, void *values) {
  struct Matrix *matrix = (void *)descriptor;
  REQUIRE(matrix->kind == CSR);
  return matrix->outer = outer, matrix->inner = inner, matrix->values = values, CUSPARSE_STATUS_SUCCESS;
}

#define OPERANDS(A, B, C, Algorithm) const void *alpha, cusparseConst##A##Descr_t a, cusparseConst##B##Descr_t b, \
  const void *beta, cusparse##C##Descr_t c, cudaDataType compute, cusparse##Algorithm##Alg_t algorithm
#define ONE_MODE cusparseHandle_t handle, cusparseOperation_t mode_a
#define TWO_MODES ONE_MODE, cusparseOperation_t mode_b
#define PRODUCT(mode_b) (struct Product){handle, mode_a, mode_b, alpha, beta, (const void *)a, (const void *)b, (void *)c, compute, algorithm}
#define DEFINE_PRODUCT(Name, MODES, mode_b, A, B, C, ...)                                          \
  cusparseStatus_t cusparse##Name##_bufferSize(MODES, OPERANDS(A, B, C, Name), size_t *bytes) {    \
    return check(PRODUCT(mode_b), __VA_ARGS__), *bytes = BUFFER_BYTES, CUSPARSE_STATUS_SUCCESS;    \
  }                                                                                                \
  cusparseStatus_t cusparse##Name(MODES, OPERANDS(A, B, C, Name), void *buffer) {                  \
    return check(PRODUCT(mode_b), __VA_ARGS__), accumulate(PRODUCT(mode_b), buffer);               \
  }

DEFINE_PRODUCT(SpMV, ONE_MODE, 0, SpMat, DnVec, DnVec, 1, VECTOR, 0)
DEFINE_PRODUCT(SpMM, TWO_MODES, mode_b, SpMat, DnMat, DnMat, 1, DENSE, 0)
DEFINE_PRODUCT(SDDMM, TWO_MODES, mode_b, DnMat, DnMat, SpMat, 0, DENSE, 1)

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *state) { return *state = calloc(1, sizeof **state), 0; }

cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t state) { return free(state->product), free(state), 0; }

// Each of the first two stages is called once for its buffer's size, and then with the buffer.
static int advance(cusparseSpGEMMDescr_t state, int stage, size_t *bytes, void *buffer) {
  REQUIRE(state->stage == stage);
  if (!buffer) return *bytes = BUFFER_BYTES, 0;
  REQUIRE(*bytes == BUFFER_BYTES && device_bytes(buffer, *bytes));
  return ++state->stage;
}

#define SPGEMM TWO_MODES, OPERANDS(SpMat, SpMat, SpMat, SpGEMM), cusparseSpGEMMDescr_t state

cusparseStatus_t cusparseSpGEMM_workEstimation(SPGEMM, size_t *bytes, void *buffer) {
  return check(PRODUCT(mode_b), 1, CSR, 1), advance(state, 0, bytes, buffer), CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpGEMM_compute(SPGEMM, size_t *bytes, void *buffer) {
  struct Product p = PRODUCT(mode_b);
  check(p, 1, CSR, 1);
  if (!advance(state, 1, bytes, buffer)) return CUSPARSE_STATUS_SUCCESS;
  state->product = calloc(p.c->rows * p.c->columns, sizeof(Number));
  for (int64_t i = 0; i < p.c->rows * p.c->columns; i++)
    p.c->entries += (state->product[i] = dot(p, i / p.c->columns, i % p.c->columns)) != 0;
  return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpGEMM_copy(SPGEMM) {
  struct Product p = PRODUCT(mode_b);
  check(p, 1, CSR, 1);
  REQUIRE(state->stage == 2);
  set_index(p.c->outer, p.c->outer_type, 0, 0);
  for (int64_t i = 0, count = 0; i < p.c->rows * p.c->columns; i++) {
    if (state->product[i] != 0) {
      set_index(p.c->inner, p.c->inner_type, count, i % p.c->columns);
      write_number(element(p.c->values, width_of(p.c->type), count++), p.c->type, state->product[i]);
    }
    set_index(p.c->outer, p.c->outer_type, i / p.c->columns + 1, count);
  }
  return CUSPARSE_STATUS_SUCCESS;
}
