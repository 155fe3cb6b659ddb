#pragma once

#include "client/link/reel.hpp"
#include "client/link/viewer.hpp"

namespace skerry::link {

/// A capture of either kind, shown by the same Viewer as a live connection.
///
/// The viewer is run at a steady sixty frames to each second of the capture, whatever the speed, and the view
/// is drawn between two of them. So the picture at a moment does not depend on how that moment was reached.
class Playback {
public:
    /// Stands at the first picture. An error if there is none.
    static Result<Playback> open(const std::filesystem::path& file);

    const View& view() const { return view_; }
    const capture::Reader& capture() const { return reel_.reader(); }
    /// What is wrong with the capture, if anything is.
    std::string fault() const;

    Time position() const;
    Time length() const;
    bool at_end() const { return position_ >= end_; }

    /// The view has the events that were passed.
    void advance(Time span);
    /// To the next whole tick, or the one before. Where the picture stood still, they move a moment in time.
    void step_forward();
    void step_back();
    /// The view has no events.
    void seek(Time time);

    /// Makes the view that seat's. Until this is called it is the recording player's, or in a server capture
    /// nobody's.
    void watch(Seat seat);

private:
    /// Frames since the capture began.
    using Frames = double;

    explicit Playback(capture::Reader reader);

    bool is_server_capture() const { return capture().header().kind == capture::Kind::server; }
    void rewind_for(Frames target);
    void run_frame();
    void take(const capture::Record& record);
    void run_to(Frames target);
    bool run_to_tick(double tick, Frames limit);
    void show_at(Frames target);
    void show(double tick);
    void jump_to(Frames target);

    Reel reel_;
    Viewer viewer_;
    View view_;
    std::optional<Seat> watched_;

    Frames start_ = 0; ///< Of the first picture.
    Frames end_ = 0;
    Frames position_ = 0;
    Frames frame_ = 0; ///< The last that was run, which is less than one ahead of the position.
    Frames last_heard_ = 0;
    /// The ticks of the frame before that one and of that one. Absent until the connection has had a page.
    std::optional<double> from_;
    std::optional<double> to_;
};

} // namespace skerry::link
