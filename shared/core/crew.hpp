#pragma once

#include <algorithm>
#include <cstddef>

namespace skerry::core {

/// Shares out the parts of one piece of work. This one does them all itself, in order, and
/// `threads::ThreadCrew` has other threads join in. The caller cuts the work into parts without regard to the
/// number of hands, and no part reads what another writes, so every crew gives the same result.
class Crew {
public:
    /// Refers to a callable without owning it, so that sharing out work allocates nothing.
    struct Work {
        void (*call)(const void* callable, std::size_t part, std::size_t hand) = nullptr;
        const void* callable = nullptr;
    };

    Crew() = default;
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    virtual ~Crew() = default;

    /// The most parts that are ever in progress at once.
    virtual std::size_t hands() const { return 1; }

    /// Calls `work(part, hand)` for each part, and returns when all are done. No two calls in progress have
    /// the same hand, so it can pick scratch storage. Work must not throw, or use the crew.
    template <typename Callable>
    void share(std::size_t parts, const Callable& work) const {
        run(parts, {[](const void* callable, std::size_t part, std::size_t hand) {
                        (*static_cast<const Callable*>(callable))(part, hand);
                    },
                    &work});
    }

    /// Cuts the indexes below `count` into runs of `run_length`, and calls `work(begin, end, hand)` for each.
    template <typename Callable>
    void share_runs(std::size_t count, std::size_t run_length, const Callable& work) const {
        share((count + run_length - 1) / run_length, [&](std::size_t part, std::size_t hand) {
            work(part * run_length, std::min((part + 1) * run_length, count), hand);
        });
    }

protected:
    virtual void run(std::size_t parts, Work work) const {
        for (std::size_t part = 0; part < parts; ++part) {
            work.call(work.callable, part, 0);
        }
    }
};

/// The crew that is only the calling thread.
inline const Crew alone;

} // namespace skerry::core
