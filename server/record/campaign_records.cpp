#include "server/record/campaign_records.hpp"

namespace skerry::record {
namespace {

/// Far more than any id or name. Many offsets may lead to one string, so there has to be a bound.
constexpr std::size_t longest_id = 1024;

/// The hash covers the bytes of an id, so they are not cleaned as text for people is.
std::string read_id(replica::CheckedReader& reader, const flatbuffers::String* id) {
    return id != nullptr && reader.require(id->size() <= longest_id, "an id is too long") ? id->str() : "";
}

sim::Progress read_progress(replica::CheckedReader& reader, const stored::Progress& table) {
    sim::Progress progress{.campaign = table.campaign(),
                           .chapter = table.chapter(),
                           .raids = table.raids(),
                           .owned = read_ids(reader, table.owned()),
                           .recent = read_ids(reader, table.recent()),
                           .docked = read_id(reader, table.docked()),
                           .raided = table.raided(),
                           .claimed = read_ids(reader, table.claimed())};
    if (const stored::Stage* drawn = table.drawn()) {
        progress.drawn = {drawn->campaign(), drawn->chapter(), drawn->prosperity()};
    }
    return progress;
}

} // namespace

stored::Score stored_score(const world::Score& score) {
    return with_fields(score, [](auto... figures) { return stored::Score(figures...); });
}

replica::Offset<stored::Progress> write_record(replica::Builder& builder, const sim::Progress& progress) {
    const auto& [campaign, chapter, raids, owned, recent, docked, drawn, raided, claimed] = progress;
    const auto stored_owned = builder.CreateVectorOfStrings(owned);
    const auto stored_recent = builder.CreateVectorOfStrings(recent);
    const auto stored_docked = builder.CreateString(docked);
    const auto stored_claimed = builder.CreateVectorOfStrings(claimed);
    const stored::Stage stage =
        with_fields(drawn.value_or(sim::Stage{}), [](auto... figures) { return stored::Stage(figures...); });
    return stored::CreateProgress(builder, campaign, chapter, raids, stored_owned, stored_recent,
                                  stored_docked, drawn ? &stage : nullptr, raided, stored_claimed);
}

replica::Offset<stored::Member> write_record(replica::Builder& builder, const sim::campaign::Member& member) {
    const stored::Score last = stored_score(member.last_score.value_or(world::Score{}));
    return stored::CreateMember(builder, replica::raw(member.seat),
                                builder.CreateVectorOfStrings(member.loadout),
                                member.last_score ? &last : nullptr);
}

replica::Offset<stored::Proposal> write_record(replica::Builder& builder,
                                               const sim::campaign::Proposal& proposal) {
    const auto& [purchase, by, decided_at, agreed] = proposal;
    return stored::CreateProposal(builder, builder.CreateString(purchase), replica::raw(by), decided_at.count,
                                  agreed);
}

replica::Offset<stored::Outcome> write_record(replica::Builder& builder,
                                              const sim::campaign::Outcome& outcome) {
    const auto& [cycle, land_name, ended_chapter, ended_campaign] = outcome;
    return stored::CreateOutcome(builder, cycle, builder.CreateString(land_name), ended_chapter,
                                 ended_campaign);
}

std::vector<std::string> read_ids(replica::CheckedReader& reader, const StoredIds* ids) {
    return reader.all(ids, [&](const flatbuffers::String* id) { return read_id(reader, id); });
}

std::optional<world::Score> read_score(replica::CheckedReader& reader, const stored::Score* score) {
    if (score == nullptr) {
        return std::nullopt;
    }
    const auto count = [&](std::int32_t figure) { return reader.in(figure, {0, INT32_MAX}, "score"); };
    return world::Score{count(score->banked()), count(score->kills()), count(score->revives()),
                        count(score->damage()), count(score->downs())};
}

void read_campaign(replica::CheckedReader& reader, const stored::Start& table, sim::Start& start) {
    if (const stored::Progress* progress = table.progress()) {
        start.setup.progress = read_progress(reader, *progress);
    }
    start.setup.kept_back = table.kept_back();
    start.members = reader.all(table.members(), [&](const stored::Member* member) {
        return sim::campaign::Member{reader.seat(member->seat()), read_ids(reader, member->loadout()),
                                     read_score(reader, member->last_score())};
    });
    if (const stored::Proposal* proposal = table.proposal()) {
        start.proposal = {read_id(reader, proposal->purchase()), reader.seat(proposal->by()),
                          reader.moment(proposal->decided_at()), proposal->agreed()};
    }
    if (const stored::Outcome* outcome = table.last_docking()) {
        start.last_docking = {outcome->cycle(), read_id(reader, outcome->land_name()),
                              outcome->ended_chapter(), outcome->ended_campaign()};
    }
}

} // namespace skerry::record
