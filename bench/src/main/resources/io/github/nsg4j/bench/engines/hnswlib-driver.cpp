// A C interface to hnswlib for HnswlibEngine, which compiles it. No exception may reach Java, so failures are returned.
#include <hnswlib/hnswlib.h>
#include <sys/mman.h>

#include <cmath>
#include <cstring>
#include <memory>
#include <vector>

namespace {

// Bit flags, as HnswlibEngine passes them.
constexpr int INNER_PRODUCT = 1;
constexpr int NORMALISED = 2;

struct Index {
  size_t dimension;
  bool normalised;
  std::unique_ptr<hnswlib::SpaceInterface<float>> space;
  std::unique_ptr<hnswlib::HierarchicalNSW<float>> graph;

  Index(int dimension, int metric) : dimension(dimension), normalised(metric & NORMALISED) {
    if (metric & INNER_PRODUCT) {
      space = std::make_unique<hnswlib::InnerProductSpace>(dimension);
    } else {
      space = std::make_unique<hnswlib::L2Space>(dimension);
    }
  }
};

// hnswlib keeps its vectors and edges in one malloc. On huge pages it is at its best, as a mapped nsg4j index is.
void moveToHugePages(hnswlib::HierarchicalNSW<float>& graph) {
#ifdef MADV_HUGEPAGE
  constexpr size_t PAGE = 2 << 20;
  size_t bytes = graph.max_elements_ * graph.size_data_per_element_;
  size_t rounded = (bytes / PAGE + 1) * PAGE;
  if (void* copy = aligned_alloc(PAGE, rounded)) {
    madvise(copy, rounded, MADV_HUGEPAGE);
    memcpy(copy, graph.data_level0_memory_, bytes);
    free(graph.data_level0_memory_);
    graph.data_level0_memory_ = static_cast<char*>(copy);
  }
#endif
}

}  // namespace

extern "C" {

Index* hnsw_create(int dimension, int metric, int rows, int links, int beam) try {
  auto index = std::make_unique<Index>(dimension, metric);
  index->graph = std::make_unique<hnswlib::HierarchicalNSW<float>>(index->space.get(), rows, links, beam);
  moveToHugePages(*index->graph);
  return index.release();
} catch (...) {
  return nullptr;
}

Index* hnsw_load(int dimension, int metric, const char* file) try {
  auto index = std::make_unique<Index>(dimension, metric);
  index->graph = std::make_unique<hnswlib::HierarchicalNSW<float>>(index->space.get(), file);
  moveToHugePages(*index->graph);
  return index.release();
} catch (...) {
  return nullptr;
}

// May scale the vector in place. A query needs no scaling, since its length does not change the order.
int hnsw_add(Index* index, float* vector, int row) try {
  if (index->normalised) {
    double square = 0;
    for (size_t i = 0; i < index->dimension; i++) square += double(vector[i]) * vector[i];
    double scale = 1 / std::sqrt(square);
    for (size_t i = 0; i < index->dimension; i++) vector[i] *= scale;
  }
  index->graph->addPoint(vector, row);
  return 0;
} catch (...) {
  return -1;
}

int hnsw_save(Index* index, const char* file) try {
  index->graph->saveIndex(file);
  return 0;
} catch (...) {
  return -1;
}

// The beam belongs to the whole index, so searches that run at once must agree on it.
int hnsw_search(Index* index, const float* query, int k, int beam, int* rows) try {
  if (index->graph->ef_ != size_t(beam)) index->graph->setEf(beam);
  auto found = index->graph->searchKnn(query, k);
  int count = found.size();
  for (int i = count - 1; i >= 0; i--, found.pop()) rows[i] = found.top().second;
  return count;
} catch (...) {
  return -1;
}

int hnsw_close(Index* index) {
  delete index;
  return 0;
}
}
