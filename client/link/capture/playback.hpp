#pragma once

#include "client/link/capture/capture_source.hpp"
#include "client/link/viewer.hpp"
#include "shared/capture/ticks/tick_codec.hpp"

namespace skerry::link {

/// Plays a server or client capture through the same Viewer as a live connection.
///
/// The viewer always runs sixty frames for each second of the capture, whatever the playback speed, and the
/// view is drawn between two of those frames. So what a moment shows does not depend on how it was reached.
class Playback {
public:
    /// Opens a capture at the first moment that can be shown. Fails if there is no such moment.
    static Result<Playback> open(const std::filesystem::path& file);

    const View& view() const { return view_; }
    const capture::Reader& capture() const { return source_.reader(); }
    /// Describes what is wrong with the capture, or is empty if nothing is.
    std::string fault() const;

    Time position() const;
    Time length() const;
    bool at_end() const { return position_ >= end_; }

    /// Plays for `span`, after which the view holds the events of that span.
    void advance(Time span);
    /// These step to the next or the previous whole tick. Within an outage they move by a short time instead.
    void step_forward();
    void step_back();
    /// Jumps to that time, and leaves no events in the view.
    void seek(Time time);

    /// Takes that seat's point of view. The default is the recording player's, if there is one.
    void watch(Seat seat);
    /// Sets View::focus, and lists the enemies of the same moment again.
    void look_at(const Focus& focus);

private:
    /// A time, counted in frames since the capture began.
    using Frames = double;

    explicit Playback(capture::Reader reader);

    bool is_server_capture() const { return capture().header().kind == capture::Kind::server; }
    void rewind_for(Frames target);
    void run_frame();
    void take(const capture::Record& record);
    void take_tick(ByteView bytes);
    void pass_on_tick();
    void run_to(Frames target);
    bool run_to_tick(double tick, Frames limit);
    void show_at(Frames target);
    void show(double tick);
    void jump_to(Frames target);

    CaptureSource source_;
    capture::TickDecoder ticks_;
    bool tick_waits_ = false; ///< The decoder holds a tick that the viewer has not been given.
    Frames shown_from_ = 0;   ///< A seek gives the viewer no tick before this frame, but for the last.
    Viewer viewer_;
    View view_;
    std::optional<Seat> watched_;

    Frames start_ = 0; ///< The first moment that can be shown.
    Frames end_ = 0;
    Frames position_ = 0;
    Frames frame_ = 0; ///< The last frame run, which is less than one ahead of `position_`.
    Frames last_heard_ = 0;
    /// The ticks shown by the previous frame and by `frame_`. Each is absent until a page has arrived.
    std::optional<double> from_;
    std::optional<double> to_;
};

} // namespace skerry::link
