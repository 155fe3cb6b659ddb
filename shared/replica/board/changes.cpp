#include "shared/replica/board/changes.hpp"

#include <algorithm>
#include <utility>

namespace skerry::replica {
namespace {

/// This is several times as many as the largest board needs.
constexpr std::size_t most_parts_in_a_change = 64;

world::Board standing_of(world::Board board) {
    board.epoch = 0;
    board.offers.clear();
    board.seats.clear();
    board.summary.reset();
    return board;
}

bool differs_only_in_score(world::SeatEntry before, const world::SeatEntry& entry) {
    before.score = entry.score;
    return before == entry;
}

void add_seat_parts(const world::Board& before, const world::Board& board, std::vector<BoardPart>& parts) {
    std::vector<SeatScore> scores;
    std::size_t entries = 0;
    for (const world::SeatEntry& entry : board.seats) {
        const world::SeatEntry* const old = before.entry(entry.seat);
        if (old == nullptr || !differs_only_in_score(*old, entry)) {
            if (entries++ % max_seats_per_part == 0) {
                parts.emplace_back();
            }
            parts.back().seats.push_back(entry);
        } else if (old->score != entry.score) {
            scores.push_back({entry.seat, entry.score});
        }
    }
    if (!scores.empty()) {
        parts.push_back({.scores = std::move(scores)});
    }
}

/// Each section has a part of its own, because at their limits no two would fit in one message.
std::vector<Bytes> change_messages(const world::Board& before, const world::Board& board, bool fresh) {
    std::vector<BoardPart> parts;
    if (world::Board standing = standing_of(board); fresh || standing != standing_of(before)) {
        parts.push_back({.fresh = fresh, .standing = std::move(standing)});
    }
    if (board.offers != before.offers) {
        parts.push_back({.offers = board.offers});
    }
    if (board.summary != before.summary) {
        parts.push_back({.summary = board.summary});
    }
    add_seat_parts(before, board, parts);

    std::vector<Bytes> messages;
    messages.reserve(parts.size());
    for (BoardPart& part : parts) {
        part.epoch = board.epoch;
        part.more = &part != &parts.back();
        messages.push_back(encode(part));
    }
    return messages;
}

void apply_part(const BoardPart& part, world::Board& board) {
    if (part.standing) {
        world::Board changed = *part.standing;
        changed.offers = std::move(board.offers);
        changed.seats = std::move(board.seats);
        changed.summary = std::move(board.summary);
        board = std::move(changed);
    }
    board.epoch = part.epoch;
    if (part.offers) {
        board.offers = *part.offers;
    }
    if (part.summary) {
        board.summary = part.summary;
    }
    for (const world::SeatEntry& entry : part.seats) {
        const auto place = std::ranges::lower_bound(board.seats, entry.seat, {}, &world::SeatEntry::seat);
        if (place != board.seats.end() && place->seat == entry.seat) {
            *place = entry;
        } else {
            board.seats.insert(place, entry);
        }
    }
    for (const auto& [seat, score] : part.scores) {
        if (const auto entry = std::ranges::find(board.seats, seat, &world::SeatEntry::seat);
            entry != board.seats.end()) {
            entry->score = score;
        }
    }
}

/// Describes the first bad index in a board. Gives "" if there is none.
std::string_view bad_index_in(const world::Board& board, const world::Catalogue& catalogue) {
    const auto is_sold = [&](world::PurchaseId id) { return id < catalogue.purchases.size(); };
    const auto is_form = [&](world::TechniqueId id) { return index_of(id) < catalogue.techniques.size(); };
    constexpr std::string_view no_such_purchase = "it names a purchase that the catalogue lacks";
    if (!std::ranges::all_of(board.owned, is_sold) ||
        (board.proposal && !is_sold(board.proposal->purchase))) {
        return no_such_purchase;
    }
    if (board.next_offer && *board.next_offer >= board.offers.size()) {
        return "the next land is not on offer";
    }
    for (const world::SeatEntry& entry : board.seats) {
        if (!std::ranges::all_of(entry.loadout, is_sold)) {
            return no_such_purchase;
        }
        if (entry.techniques.size() > catalogue.player_techniques ||
            !std::ranges::all_of(entry.techniques, is_form)) {
            return "it names a technique that the catalogue lacks";
        }
        if (entry.rules.weapon_model >= catalogue.models.size()) {
            return "it names a model that the catalogue lacks";
        }
        if (entry.vote && *entry.vote >= board.offers.size()) {
            return "a vote is for no offer";
        }
    }
    return "";
}

} // namespace

std::vector<Bytes> board_messages(const world::Board& board) {
    return change_messages({}, board, true);
}

std::vector<Bytes> board_messages(const world::Board& before, const world::Board& board) {
    // A part cannot take a seat or the summary away, which is rare enough to deserve a whole board.
    const bool only_adds = before.epoch == board.epoch && (board.summary || !before.summary) &&
                           std::ranges::all_of(before.seats, [&](const world::SeatEntry& entry) {
                               return board.entry(entry.seat) != nullptr;
                           });
    return only_adds ? change_messages(before, board, false) : board_messages(board);
}

Result<bool> BoardAssembler::add(const BoardPart& part, const world::Catalogue& catalogue) {
    if (part.epoch != catalogue.epoch) {
        return false;
    }
    if (part.fresh || !draft_) {
        draft_ = part.fresh ? world::Board{} : board_;
        parts_ = 0;
    }
    if (!draft_) {
        return false;
    }
    if (++parts_ > most_parts_in_a_change) {
        draft_.reset();
        return Error{"bad board: a change to it has too many parts"};
    }
    apply_part(part, *draft_);
    if (part.more) {
        return false;
    }
    std::optional<world::Board> whole = std::exchange(draft_, std::nullopt);
    if (const std::string_view fault = bad_index_in(*whole, catalogue); !fault.empty()) {
        return Error{"bad board: " + std::string(fault)};
    }
    board_ = std::move(whole);
    return true;
}

} // namespace skerry::replica
