#pragma once

#include "server/host/archive.hpp"
#include "server/host/seats.hpp"
#include "server/host/settings.hpp"
#include "shared/capture/worker.hpp"

namespace skerry::host {

/// Records each docking. The tick pays for a hash and a copy: encoding, compressing and the disk are a
/// worker's.
class Recording {
public:
    /// `first` is of a world that has not taken a step. `warn` may be called on any thread.
    Recording(const Settings& settings, record::Frame first, Archive::Warn warn);
    ~Recording() { finish(); }
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    /// After each step.
    void tick(record::Frame frame, const Seats& seats);
    /// It goes with the next tick.
    void chat(const replica::Chat& line) { messages_.push_back(replica::encode(line)); }
    /// Completes the capture, unless the disk takes too long.
    void finish();

private:
    enum class Mode : std::uint8_t {
        waiting, ///< Nobody has had a seat during this docking.
        writing,
        off, ///< Until the next docking.
    };

    void hand_over(record::Frame frame);

    std::shared_ptr<Archive> archive_;
    capture::Worker worker_;
    Mode mode_ = Mode::waiting;
    std::vector<record::Frame> waiting_;
    std::vector<net::Bytes> messages_;
    bool finished_ = false;
};

} // namespace skerry::host
