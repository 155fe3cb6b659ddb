#pragma once

#include "server/record/frame.hpp"

#include <atomic>
#include <functional>

namespace skerry::host {

/// Manages the folder of automatic captures, and the capture being written. All but the two functions for
/// complaints wait for the disk, and so must not be called on the tick's thread.
class CaptureStore {
public:
    using Warn = std::function<void(const std::string&)>;

    CaptureStore(std::filesystem::path dir, std::uint64_t limit_bytes, Warn warn);

    /// Begins a capture, from a frame that has an opening.
    void open(record::Frame first);
    /// These do nothing once the capture has ended or failed. When a file is full, the docking goes on in
    /// another from the next frame that is packed as a key tick.
    void write(record::Frame frame);
    void flush();
    /// Ends the capture with the step on which the land departs.
    /// `complaints_then` is what `complaints` returned on that step.
    void close_with(const record::Step& last, std::uint32_t complaints_then);
    void close();

    /// Warns of a failure. It then stays silent until a docking that ends later has been recorded whole.
    void complain(const std::string& cause);
    std::uint32_t complaints() const { return complaints_; }

private:
    /// Names the next file and makes room for it, and gives its header.
    Result<capture::Header> prepare_file(std::uint32_t cycle);
    bool is_full() const;
    void begin_sequel(record::Frame first);
    void take_writer(Result<record::FrameWriter> writer);
    /// Prunes old captures, and ends the current one if it has failed or has no more room.
    void check_after_write();
    /// `written` is the size of the capture being written.
    Result<Done> make_room(std::uint64_t written) const;
    void prune(std::uint64_t written) const;

    std::filesystem::path dir_;
    std::uint64_t limit_bytes_;
    Warn warn_;
    std::optional<std::uint64_t> session_; ///< It is set when the first capture is opened.

    std::filesystem::path file_;
    decltype(capture::Header::began) began_;
    std::vector<std::filesystem::path> sequels_; ///< The files of this docking after its first, oldest first.
    std::optional<record::FrameWriter> writer_;
    std::uint64_t checked_at_ = 0;              ///< The capture's size at the last check.
    std::atomic<std::uint32_t> complaints_ = 0; ///< Since recording last worked.
};

} // namespace skerry::host
