#include "shared/replica/board/part_codec.hpp"

#include "shared/text/text.hpp"

#include <algorithm>

namespace skerry::replica {
namespace {

/// The value is set even when it is absent, because g++ otherwise warns that the builder may read it unset.
template <typename Scalar>
flatbuffers::Optional<Scalar> optional_scalar(bool present, Scalar value) {
    flatbuffers::Optional<Scalar> scalar = value;
    if (!present) {
        scalar.reset();
    }
    return scalar;
}

template <typename Item>
std::span<const Item> at_most(std::size_t count, const std::vector<Item>& items) {
    return std::span(items).first(std::min(count, items.size()));
}

Offset<flatbuffers::String> write_text(Builder& builder, std::string_view raw_text, std::size_t max_length) {
    return builder.CreateString(text::plain_text(raw_text, max_length));
}

/// A reader refuses the whole change if one amount is out of range.
std::int32_t capped(std::int32_t amount) {
    return std::clamp(amount, 0, units::amount.range.max);
}

Offset<proto::Score> write_score(Builder& builder, const world::Score& score) {
    const auto [banked, kills, revives, damage, downs] = score;
    return proto::CreateScore(builder, capped(banked), capped(kills), capped(revives), capped(damage),
                              capped(downs));
}

Offset<proto::Proposal> write_proposal(Builder& builder, const world::Proposal& proposal) {
    const auto agreed = write_all(builder, at_most(core::max_seats, proposal.agreed), raw<Seat>);
    return proto::CreateProposal(builder, proposal.purchase, raw(proposal.by), proposal.decided_at.count,
                                 agreed);
}

Offset<proto::Standing> write_standing(Builder& builder, const world::Board& board) {
    const auto world_name = write_text(builder, board.world_name, max_title_length);
    const auto goal = write_text(builder, board.goal, max_sentence_length);
    const auto owned = builder.CreateVector(board.owned.data(), std::min(board.owned.size(), max_owned));
    const auto proposal = board.proposal ? write_proposal(builder, *board.proposal) : 0;
    const auto twist = write_text(builder, board.twist, max_sentence_length);
    const auto objective = write_text(builder, board.objective, max_sentence_length);
    const auto leaves_at =
        optional_scalar(board.leaves_at.has_value(), board.leaves_at.value_or(Ticks{}).count);
    const auto hazard = write_text(builder, board.hazard, max_title_length);
    const auto next_offer = optional_scalar(board.next_offer.has_value(), board.next_offer.value_or(0));
    return proto::CreateStanding(builder, world_name, board.campaign, board.chapter, board.chapters, goal,
                                 board.prosperity, owned, proposal, board.clock_waits, leaves_at,
                                 board.cleared, twist, objective, hazard, next_offer, board.by_lot);
}

Offset<proto::Offer> write_offer(Builder& builder, const world::Offer& offer) {
    const auto land_id = write_text(builder, offer.land_id, max_title_length);
    const auto name = write_text(builder, offer.name, max_title_length);
    const auto twist = write_text(builder, offer.twist, max_sentence_length);
    const auto boss = write_text(builder, offer.boss, max_title_length);
    return proto::CreateOffer(builder, land_id, name, twist, boss, offer.risk, capped(offer.reward),
                              offer.advances, offer.horde);
}

Offset<proto::DockingSummary> write_summary(Builder& builder, const world::Summary& summary) {
    const auto land_name = write_text(builder, summary.land_name, max_title_length);
    const auto rows =
        write_all(builder, at_most(max_summary_rows, summary.rows), [&](const world::SummaryRow& row) {
            const auto name = write_text(builder, row.name, text::max_name_length);
            return proto::CreateSummaryRow(builder, name, write_score(builder, row.score));
        });
    return proto::CreateDockingSummary(builder, summary.cycle, land_name, rows, summary.ended_chapter,
                                       summary.ended_campaign);
}

Offset<proto::SeatEntry> write_seat(Builder& builder, const world::SeatEntry& entry) {
    const auto score = write_score(builder, entry.score);
    const auto loadout =
        builder.CreateVector(entry.loadout.data(), std::min(entry.loadout.size(), max_loadout));
    const auto rules = write(builder, entry.rules);
    const auto techniques =
        write_all(builder, at_most(world::max_player_techniques, entry.techniques), raw<world::TechniqueId>);
    const auto vote = optional_scalar(entry.vote.has_value(), entry.vote.value_or(0));
    return proto::CreateSeatEntry(builder, raw(entry.seat), score, vote, loadout, rules, techniques,
                                  entry.spendable);
}

world::Score read_score(CheckedReader& reader, const proto::Score& wire) {
    return {reader.amount(wire.banked()), reader.amount(wire.kills()), reader.amount(wire.revives()),
            reader.amount(wire.damage()), reader.amount(wire.downs())};
}

world::Board read_standing(CheckedReader& reader, const proto::Standing& wire) {
    constexpr std::int32_t most_chapters = 1000;
    world::Board board{.world_name = reader.text(wire.world_name(), max_title_length),
                       .campaign = reader.amount(wire.campaign()),
                       .chapter = reader.in(wire.chapter(), {0, most_chapters}, "chapter"),
                       .chapters = reader.in(wire.chapters(), {0, most_chapters}, "count of chapters"),
                       .goal = reader.text(wire.goal(), max_sentence_length),
                       .prosperity = reader.amount(wire.prosperity()),
                       .owned = reader.all(wire.owned(), [](world::PurchaseId id) { return id; }),
                       .clock_waits = wire.clock_waits(),
                       .cleared = wire.cleared(),
                       .twist = reader.text(wire.twist(), max_sentence_length),
                       .objective = reader.text(wire.objective(), max_sentence_length),
                       .hazard = reader.text(wire.hazard(), max_title_length),
                       .next_offer = wire.next_offer(),
                       .by_lot = wire.by_lot()};
    if (const proto::Proposal* const proposal = wire.proposal()) {
        board.proposal = {proposal->purchase(), reader.seat(proposal->by()),
                          reader.moment(proposal->decided_at()),
                          reader.all(proposal->agreed(), [&](std::uint8_t one) { return reader.seat(one); })};
    }
    if (const auto leaves_at = wire.leaves_at()) {
        board.leaves_at = reader.moment(*leaves_at);
    }
    return board;
}

world::Offer read_offer(CheckedReader& reader, const proto::Offer& wire) {
    return {.land_id = reader.text(wire.land_id(), max_title_length),
            .name = reader.text(wire.name(), max_title_length),
            .twist = reader.text(wire.twist(), max_sentence_length),
            .boss = reader.text(wire.boss(), max_title_length),
            .risk = std::clamp<std::uint8_t>(wire.risk(), 1, 5),
            .reward = reader.amount(wire.reward()),
            .advances = wire.advances(),
            .horde = wire.horde()};
}

world::Summary read_summary(CheckedReader& reader, const proto::DockingSummary& wire) {
    reader.require(VectorLength(wire.rows()) <= max_summary_rows, "its summary has too many rows");
    const auto row = [&](const proto::SummaryRow* one) {
        return world::SummaryRow{reader.text(one->name(), text::max_name_length),
                                 read_score(reader, *one->score())};
    };
    return {wire.cycle(), reader.text(wire.land_name(), max_title_length), reader.all(wire.rows(), row),
            wire.ended_chapter(), wire.ended_campaign()};
}

world::SeatEntry read_seat(CheckedReader& reader, const proto::SeatEntry& wire) {
    reader.require(VectorLength(wire.loadout()) <= max_loadout, "a loadout is too long");
    reader.require(wire.spendable() >= 0, "a player can spend less than nothing");
    return {.seat = reader.seat(wire.seat()),
            .score = read_score(reader, *wire.score()),
            .vote = wire.vote(),
            .loadout = reader.all(wire.loadout(), [](world::PurchaseId id) { return id; }),
            .rules = reader.rules(*wire.rules()),
            .techniques =
                reader.all(wire.techniques(), [](std::uint8_t form) { return world::TechniqueId{form}; }),
            .spendable = wire.spendable()};
}

} // namespace

Offset<proto::BoardPart> write(Builder& builder, const BoardPart& part) {
    const auto standing = part.standing ? write_standing(builder, *part.standing) : 0;
    const auto offer = [&](const world::Offer& one) { return write_offer(builder, one); };
    const auto offers = part.offers ? write_all(builder, at_most(max_offers, *part.offers), offer) : 0;
    const auto summary = part.summary ? write_summary(builder, *part.summary) : 0;
    const auto seats =
        write_all(builder, part.seats, [&](const world::SeatEntry& one) { return write_seat(builder, one); });
    const auto scores = write_all(builder, part.scores, [&](const SeatScore& one) {
        return proto::CreateSeatScore(builder, raw(one.seat), write_score(builder, one.score));
    });
    return proto::CreateBoardPart(builder, part.epoch, part.fresh, part.more, standing, offers, summary,
                                  seats, scores);
}

BoardPart read(CheckedReader& reader, const proto::BoardPart& wire) {
    BoardPart part{.epoch = wire.epoch(), .fresh = wire.fresh(), .more = wire.more()};
    if (wire.standing() != nullptr) {
        part.standing = read_standing(reader, *wire.standing());
    }
    if (wire.offers() != nullptr) {
        reader.require(wire.offers()->size() <= max_offers, "it has too many offers");
        part.offers =
            reader.all(wire.offers(), [&](const proto::Offer* one) { return read_offer(reader, *one); });
    }
    if (wire.summary() != nullptr) {
        part.summary = read_summary(reader, *wire.summary());
    }
    part.seats =
        reader.all(wire.seats(), [&](const proto::SeatEntry* one) { return read_seat(reader, *one); });
    part.scores = reader.all(wire.scores(), [&](const proto::SeatScore* one) {
        return SeatScore{reader.seat(one->seat()), read_score(reader, *one->score())};
    });
    return part;
}

} // namespace skerry::replica
