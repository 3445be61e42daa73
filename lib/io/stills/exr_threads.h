#pragma once

namespace rainshot {

/// While any of these lives, EXRs are read on the calling thread. A guest needs that, because a
/// pool of threads would hang a forked worker. The setting is put back afterwards.
class WithoutExrThreads {
public:
    WithoutExrThreads();
    WithoutExrThreads(const WithoutExrThreads&) = delete;
    WithoutExrThreads& operator=(const WithoutExrThreads&) = delete;
    ~WithoutExrThreads();
};

}  // namespace rainshot
