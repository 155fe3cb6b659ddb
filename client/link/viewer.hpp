#pragma once

#include "client/link/interpolator.hpp"
#include "client/link/view_clock.hpp"
#include "shared/replica/board/changes.hpp"
#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/messages/decoder.hpp"

#include <deque>
#include <optional>

namespace skerry::link {

/// Decodes one connection's messages, and keeps a View up to date from them. It has no socket or clock and
/// sends nothing, so it works the same for a live server and for a capture.
class Viewer {
public:
    /// Takes one message from the server. The bytes are not trusted.
    void receive(ByteView bytes, View& view);
    /// Takes a page that has been decoded and checked already, as the ticks of a server capture are.
    void take(replica::Page page, View& view);
    /// Advances the view to `now`.
    void advance(Time now, View& view);

    /// These are the two halves of `advance`. The first returns the tick to show, once any page has arrived.
    std::optional<double> advance_clock(Time now, View& view);
    void draw(double tick, View& view);
    /// Advances as `draw` does but far more cheaply, leaving the world and its events to the next `draw`.
    void pass(double tick, View& view);

    /// Returns nothing until a snapshot has included the local player.
    std::optional<ConfirmedPlayer> confirmed() const {
        return current_ ? current_->confirmed() : std::nullopt;
    }
    /// These two go back to the server in the next Inputs message.
    std::vector<replica::Acknowledgement> take_acknowledgements() { return decoder_.take_acknowledgements(); }
    const std::optional<replica::Receipt>& receipt() const { return decoder_.receipt(); }

private:
    void take(const replica::CataloguePiece& piece, View& view);
    void take(const replica::BoardPart& part, View& view);
    void place(replica::Page page, View& view);
    void reject(const Error& error, View& view);
    Interpolator* interpolator_at(double tick, View& view);

    replica::Decoder decoder_;
    replica::CatalogueAssembler assembler_;
    ViewClock clock_;
    std::optional<Interpolator> current_;
    std::optional<Interpolator> next_; ///< For a new catalogue, until the view reaches its first page.
    std::shared_ptr<const world::Catalogue> newest_catalogue_;
    replica::BoardAssembler boards_;  ///< Of the newest catalogue.
    bool board_is_new_ = false;       ///< The view has not been given what `boards_` holds.
    std::deque<replica::Page> early_; ///< Pages that arrived before their catalogue.
    std::set<Ticks> ticks_heard_;     ///< The most recent ticks, so that each is counted once.
    std::int32_t rejected_in_a_row_ = 0;
};

/// Puts the view into Status::ended, from which it never recovers.
void end(View& view, std::string error, int exit_status);

} // namespace skerry::link
