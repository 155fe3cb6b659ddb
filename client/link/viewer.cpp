#include "client/link/viewer.hpp"

#include <span>
#include <utility>

namespace skerry::link {
namespace {

constexpr std::size_t max_early_pages = 1024;
/// A few bytes of a capture can unfold to a whole horde, so early pages are limited by their memory too.
constexpr std::size_t max_early_bytes = std::size_t{64} << 20U;
constexpr std::size_t chat_lines_kept = 100;
constexpr std::size_t ticks_remembered = 128;
/// One bad message costs a tick. After seconds of nothing else, the player should be told why.
constexpr std::int32_t max_rejected_in_a_row = 150;

/// Estimates the memory that the pages hold.
std::size_t bytes_in(const std::deque<replica::Page>& pages) {
    const auto listed = [](const auto& span) { return span ? std::span(span->items).size_bytes() : 0; };
    std::size_t bytes = 0;
    for (const replica::Page& page : pages) {
        bytes += page.blocks.size() * replica::slots_per_block * sizeof(replica::Enemy) +
                 std::span(page.updates).size_bytes() + std::span(page.events).size_bytes() +
                 listed(page.players) + listed(page.telegraphs) + listed(page.projectiles) +
                 listed(page.drops) + page.props.values.size() + page.rooms.values.size();
    }
    return bytes;
}

void take_welcome(const replica::Welcome& welcome, View& view) {
    view.status = Status::loading;
    view.error.clear();
    view.exit_status = core::exit_status::fine;
    view.seat = welcome.seat;
    view.resumes += welcome.resumed ? 1 : 0;
}

void take_chat(replica::Chat chat, View& view) {
    if (view.chat.size() == chat_lines_kept) {
        view.chat.erase(view.chat.begin());
    }
    view.chat.push_back(std::move(chat));
    ++view.chat_count;
}

} // namespace

void end(View& view, std::string error, int exit_status) {
    view.status = Status::ended;
    view.error = std::move(error);
    view.exit_status = exit_status;
}

void Viewer::receive(ByteView bytes, View& view) {
    if (view.status == Status::ended) {
        return;
    }
    Result<replica::ServerMessage> message = decoder_.decode(bytes);
    if (!message) {
        reject(message.error(), view);
    } else if (auto* page = std::get_if<replica::Page>(&*message)) {
        take(std::move(*page), view);
    } else if (const auto* piece = std::get_if<replica::CataloguePiece>(&*message)) {
        take(*piece, view);
    } else if (const auto* part = std::get_if<replica::BoardPart>(&*message)) {
        take(*part, view);
    } else if (const auto* welcome = std::get_if<replica::Welcome>(&*message)) {
        take_welcome(*welcome, view);
    } else if (auto* roster = std::get_if<replica::Roster>(&*message)) {
        view.roster = std::move(roster->members);
    } else if (auto* chat = std::get_if<replica::Chat>(&*message)) {
        take_chat(std::move(*chat), view);
    } else if (auto* inspection = std::get_if<replica::Inspection>(&*message)) {
        view.inspection = std::move(*inspection);
    }
}

void Viewer::take(const replica::CataloguePiece& piece, View& view) {
    auto catalogue = assembler_.add(piece);
    if (!catalogue) {
        end(view, "The server sent a " + catalogue.error().message + ".", core::exit_status::failed);
    } else if (*catalogue) {
        newest_catalogue_ = std::make_shared<const world::Catalogue>(std::move(**catalogue));
        next_.emplace(newest_catalogue_);
        boards_ = {};
        board_is_new_ = false;
        for (replica::Page& page : std::exchange(early_, {})) {
            place(std::move(page), view);
        }
    }
}

void Viewer::take(const replica::BoardPart& part, View& view) {
    if (const Result<bool> whole = newest_catalogue_ ? boards_.add(part, *newest_catalogue_) : false) {
        board_is_new_ = board_is_new_ || *whole;
    } else {
        reject(whole.error(), view);
    }
}

void Viewer::take(replica::Page page, View& view) {
    view.net_stats.snapshots += ticks_heard_.insert(page.tick).second ? 1 : 0;
    if (ticks_heard_.size() > ticks_remembered) {
        ticks_heard_.erase(ticks_heard_.begin());
    }
    clock_.note_page(page.tick);
    place(std::move(page), view);
}

void Viewer::place(replica::Page page, View& view) {
    std::optional<Interpolator>& interpolator = next_ && next_->epoch() == page.epoch ? next_ : current_;
    if (!interpolator || interpolator->epoch() != page.epoch) {
        early_.push_back(std::move(page));
        while (early_.size() > max_early_pages || bytes_in(early_) > max_early_bytes) {
            early_.pop_front();
        }
    } else if (const Result<bool> kept = interpolator->receive(std::move(page), view.seat); kept) {
        rejected_in_a_row_ = 0;
    } else {
        reject(kept.error(), view);
    }
}

void Viewer::reject(const Error& error, View& view) {
    ++view.net_stats.bad_messages;
    if (++rejected_in_a_row_ >= max_rejected_in_a_row) {
        end(view, "The server keeps sending a " + error.message + ".", core::exit_status::failed);
    }
}

void Viewer::advance(Time now, View& view) {
    if (const std::optional<double> tick = advance_clock(now, view)) {
        draw(*tick, view);
    }
}

std::optional<double> Viewer::advance_clock(Time now, View& view) {
    clock_.advance(now);
    view.net_stats.delay = clock_.delay();
    view.net_stats.pace = clock_.pace();
    return clock_.running() ? std::optional(clock_.tick()) : std::nullopt;
}

void Viewer::pass(double tick, View& view) {
    if (Interpolator* interpolator = interpolator_at(tick, view)) {
        interpolator->pass(tick);
    }
}

void Viewer::draw(double tick, View& view) {
    if (Interpolator* interpolator = interpolator_at(tick, view)) {
        const std::shared_ptr<const world::Catalogue> shown_before = view.catalogue;
        interpolator->draw(tick, view);
        // A board's indexes are safe only with its own catalogue, so the two change together.
        if (view.catalogue == newest_catalogue_ && std::exchange(board_is_new_, false)) {
            view.board = *boards_.board();
        } else if (view.catalogue != shown_before) {
            view.board = {};
        }
        view.status = !view.seat || view.me() != nullptr ? Status::playing : view.status;
    }
}

Interpolator* Viewer::interpolator_at(double tick, View& view) {
    if (next_ && next_->begins_by({static_cast<std::int32_t>(tick)})) {
        current_ = std::exchange(next_, std::nullopt);
        view.inspection.reset();
    }
    return current_ && view.status != Status::ended ? &*current_ : nullptr;
}

} // namespace skerry::link
