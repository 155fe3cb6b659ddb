#include "server/host/reach/port_mapper.hpp"

#include <condition_variable>
#include <mutex>

namespace skerry::host {

class PortMapper::Task {
public:
    Task(Routers routers, std::chrono::seconds lease) : routers_(std::move(routers)), lease_(lease) {}

    void run() {
        while (publish_and_rest(renew_or_search())) {
        }
        if (lender_ != nullptr) {
            lender_->unmap();
        }
        const std::scoped_lock lock(mutex_);
        ended_ = true;
        changed_.notify_all();
    }

    /// Returns whether the thread has finished its work in time.
    bool stop() {
        std::unique_lock lock(mutex_);
        stopping_ = true;
        changed_.notify_all();
        return changed_.wait_for(lock, farewell_limit, [this] { return ended_; });
    }

    void ask_again() {
        const std::scoped_lock lock(mutex_);
        mapping_ = {State::asking};
        outdated_ = true;
        changed_.notify_all();
    }

    PortMapping mapping() const {
        const std::scoped_lock lock(mutex_);
        return mapping_;
    }

private:
    using State = PortMapping::State;

    /// A host who turns on UPnP in the router need not restart the server, but only wait this long.
    static constexpr std::chrono::seconds longest_wait_to_retry{60};
    static constexpr std::chrono::seconds wait_after_missed_renewal{15};

    PortMapping renew_or_search() {
        PortMapping best = lender_ != nullptr ? lender_->map(lease_) : PortMapping{State::unanswered};
        for (const std::unique_ptr<Router>& router : routers_) {
            if (best.state == State::mapped || is_stopping()) {
                break;
            }
            const PortMapping answer = router->map(lease_);
            if (answer.state > best.state) {
                best = answer;
            }
            if (answer.state == State::mapped) {
                lender_ = router.get();
            }
        }
        return best;
    }

    /// Waits until it is time to ask again. Returns false if the server is stopping instead.
    bool publish_and_rest(const PortMapping& answer) {
        std::unique_lock lock(mutex_);
        if (!outdated_) {
            changed_.wait_for(lock, publish(answer, Clock::now()), [this] { return stopping_ || outdated_; });
        }
        outdated_ = false;
        return !stopping_;
    }

    /// Returns how long to wait before asking again.
    Clock::duration publish(const PortMapping& answer, core::Time now) {
        if (answer.state == State::mapped) {
            mapping_ = answer;
            expiry_ = now + std::min(answer.lease, lease_);
            return (expiry_ - now) / 2;
        }
        // A router that misses a renewal still holds the port, so the invite keeps it while the lease lasts.
        if (answer.state == State::unanswered && mapping_.state == State::mapped && now < expiry_) {
            return std::min<Clock::duration>(expiry_ - now, wait_after_missed_renewal);
        }
        mapping_ = answer;
        return std::min<Clock::duration>(longest_wait_to_retry, Clock::duration(lease_) / 2);
    }

    bool is_stopping() const {
        const std::scoped_lock lock(mutex_);
        return stopping_;
    }

    Routers routers_;
    std::chrono::seconds lease_;
    Router* lender_ = nullptr; ///< The last one that gave a port.
    core::Time expiry_;

    mutable std::mutex mutex_; ///< It guards the members below.
    std::condition_variable changed_;
    PortMapping mapping_{State::asking};
    bool outdated_ = false; ///< An answer that is on its way is about a network that the machine has left.
    bool stopping_ = false;
    bool ended_ = false;
};

PortMapper::PortMapper(Routers routers, std::chrono::seconds lease)
    : task_(std::make_shared<Task>(std::move(routers), lease)), thread_([task = task_] { task->run(); }) {}

PortMapper::~PortMapper() {
    if (task_->stop()) {
        thread_.join();
    } else {
        thread_.detach();
    }
}

void PortMapper::ask_again() {
    task_->ask_again();
}

PortMapping PortMapper::mapping() const {
    return task_->mapping();
}

} // namespace skerry::host
