#pragma once

#include "client/link/picture.hpp"
#include "client/link/view_clock.hpp"
#include "shared/replica/catalogue_codec.hpp"
#include "shared/replica/decoder.hpp"

#include <deque>
#include <optional>

namespace skerry::link {

/// Turns one connection's messages into a view. It has no socket and no clock, and sends nothing, so a
/// recording of the messages serves it as well as a server does.
class Viewer {
public:
    /// Takes one message from the server. The bytes may be anything.
    void receive(net::ByteView bytes, View& view);
    /// Moves the view on to `now`.
    void advance(Time now, View& view);

    /// The two halves of `advance`. The first gives the tick to show at `now`, once a page has come.
    std::optional<double> keep_time(Time now, View& view);
    void draw(double tick, View& view);
    /// Moves on as `draw` does, at a fraction of the cost, and leaves the picture and the events to the next.
    void pass(double tick, View& view);

    /// Absent until the picture has one's own character in it.
    std::optional<Confirmed> confirmed() const { return shown_ ? shown_->confirmed() : std::nullopt; }
    /// For the next Inputs.
    std::vector<replica::Acknowledgement> take_acknowledgements() { return decoder_.take_acknowledgements(); }
    const std::optional<replica::Receipt>& receipt() const { return decoder_.receipt(); }

private:
    void take(const replica::CataloguePiece& piece, View& view);
    void take(replica::Page page, View& view);
    void place(replica::Page page, View& view);
    void refuse(const Error& error, View& view);
    Picture* picture_at(double tick, View& view);

    replica::Decoder decoder_;
    replica::CatalogueAssembler assembler_;
    ViewClock clock_;
    std::optional<Picture> shown_;
    std::optional<Picture> coming_;   ///< Of the newest catalogue, until the view reaches its first page.
    std::deque<replica::Page> early_; ///< Pages that overtook their catalogue.
    std::set<Ticks> ticks_heard_;     ///< The latest few.
    std::int32_t refused_in_a_row_ = 0;
};

/// Ends the view for good.
void end(View& view, std::string error, int exit_status);

} // namespace skerry::link
