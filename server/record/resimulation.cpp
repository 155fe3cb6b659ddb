#include "server/record/resimulation.hpp"

#include "server/scenario/scenario.hpp"
#include "server/sim/revision.hpp"

#include <fmt/core.h>

namespace skerry::record {
namespace {

Result<ContentPtr> load_origin(const content::Origin& origin, std::string_view whose) {
    const document::DataFiles files{origin.files};
    content::Loaded loaded;
    if (origin.scenario) {
        const scenario::Loaded staged =
            scenario::load_text(origin.scenario->text, files, origin.scenario->name);
        loaded = {staged.scenario ? staged.scenario->content : nullptr, staged.problems};
    } else {
        loaded = content::load(files);
    }
    if (!loaded.content) {
        return Error{fmt::format("{} data does not load\n{}", whose, document::text_of(loaded.problems))};
    }
    return loaded.content;
}

/// Says why a capture with this header cannot be simulated again. Gives "" if it can be.
std::string obstacle_in(const capture::Header& header) {
    if (header.kind == capture::Kind::client) {
        return "it is a client capture, which holds what one player was sent and not the inputs";
    }
    if (header.revision == 0) {
        return "it is a clip for watching, or a later part of a long docking; use the capture that the "
               "docking began with";
    }
    if (header.revision != sim::revision) {
        return fmt::format(
            "it was recorded under simulation revision {}, and this release has revision {}. It "
            "still plays; to judge it, use the build of release {} that recorded it",
            header.revision, sim::revision, header.release);
    }
    return {};
}

} // namespace

Result<Resimulation> Resimulation::open(const std::filesystem::path& file, Files edits) {
    Result<capture::Reader> reader = capture::Reader::open(file);
    if (!reader) {
        return reader.error();
    }
    Resimulation replay(file, std::move(*reader), std::move(edits));
    if (const Result<Done> begun = replay.begin(); !begun) {
        return begun.error();
    }
    return replay;
}

Result<Done> Resimulation::begin() {
    if (const std::string obstacle = obstacle_in(reader_.header()); !obstacle.empty()) {
        return error(obstacle);
    }
    const auto record = next_record();
    if (!record) {
        return record.error();
    }
    const StartRecord* opening = *record ? std::get_if<StartRecord>(&**record) : nullptr;
    if (opening == nullptr) {
        return error("it lacks the state that it starts from");
    }
    Result<sim::WorldPtr> restored = sim::restore_world(opening->content, opening->start);
    if (!restored) {
        return error("at its start " + restored.error().message);
    }
    world_ = std::move(*restored);
    tick_ = opening->start.tick;
    recorded_hash_ = opening->hash;
    return Done{};
}

Result<bool> Resimulation::step() {
    auto record = next_record();
    if (!record || !*record) {
        return record ? Result<bool>(false) : record.error();
    }
    Step* next = std::get_if<Step>(&**record);
    if (next == nullptr || next->tick != tick_ + one_tick) {
        return error(fmt::format("it lacks the input of tick {}", tick_.count + 1));
    }
    find_spawned_enemies(next->input);
    sim::step(*world_, next->input);
    tick_ = next->tick;
    recorded_hash_ = next->hash;
    return true;
}

Result<std::optional<SimulationRecord>> Resimulation::next_record() {
    auto record = reader_.next();
    while (record && *record && (*record)->kind != capture::RecordKind::simulation) {
        record = reader_.next();
    }
    if (!record) {
        return record.error();
    }
    if (!*record) {
        return std::optional<SimulationRecord>();
    }
    Result<SimulationRecord> decoded =
        decode_simulation((*record)->bytes, [&](content::Origin origin) { return load(std::move(origin)); });
    if (!decoded) {
        return error(decoded.error().message);
    }
    return std::optional(std::move(*decoded));
}

Result<ContentPtr> Resimulation::load(content::Origin origin) {
    Result<ContentPtr> recorded = load_origin(origin, "its");
    if (!recorded || edits_.empty()) {
        return recorded;
    }
    content::lay_over(origin.files, edits_);
    Result<ContentPtr> edited = load_origin(origin, "the edited");
    unedited_ = *recorded;
    edited_ = edited ? *edited : nullptr;
    return edited;
}

/// A command names an enemy by its place in the content, which a new file shifts.
void Resimulation::find_spawned_enemies(sim::TickInput& input) const {
    for (sim::Command& command : input.commands) {
        auto* spawn = std::get_if<sim::Spawn>(&command);
        if (edited_ && spawn != nullptr && index_of(spawn->enemy) < unedited_->enemies.size()) {
            spawn->enemy = edited_->find_enemy(unedited_->enemy(spawn->enemy).id).value_or(spawn->enemy);
        }
    }
}

Error Resimulation::error(std::string_view cause) const {
    return {fmt::format("cannot simulate {} again: {}", name_, cause)};
}

} // namespace skerry::record
