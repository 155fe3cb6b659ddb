#include "server/record/replicate.hpp"
#include "server/scenario/runner.hpp"
#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/snapshot/receiver.hpp"
#include "tests/fuzz/targets/small_game.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/support/files.hpp"

#include <set>

// The input is files, each with its name on its first line, laid over the small data. What loads is played
// for a moment, and a client must accept all that it is then sent.

namespace skerry::fuzz {
namespace {

constexpr std::string_view scenario_name = "scenario";
constexpr Ticks moment_played{24};

/// Calls `step` for each tick.
template <typename Step>
void play_to_a_client(const sim::World& world, Step step) {
    replica::SnapshotReceiver receiver(std::make_shared<const world::Catalogue>(
        *replica::decode_catalogue(replica::encode(record::catalogue_of(world)))));
    replica::SnapshotSender sender{Seat{}};
    replica::State state;
    for (Ticks t; t < moment_played; t += one_tick) {
        const std::span<const world::Event> events = step(t);
        SKERRY_ASSERT(sim::broken_invariant(world).empty());
        record::replicate(world, state);
        for (const Bytes& page : sender.pages(state, events, 0)) {
            SKERRY_ASSERT(receiver.receive(std::get<replica::Page>(*replica::decode_server_message(page))));
        }
    }
}

bool run_scenario(const std::string& text, const document::DataFiles& data) {
    scenario::Loaded loaded = scenario::load_text(text, data);
    if (!loaded.scenario) {
        SKERRY_ASSERT(document::has_error(loaded.problems));
        return false;
    }
    scenario::Runner runner(std::move(*loaded.scenario));
    play_to_a_client(runner.world(), [&](Ticks /*now*/) { return runner.step(); });
    return true;
}

/// A player stands among one of each enemy, and strikes.
bool run_land(const document::DataFiles& data) {
    const content::Loaded loaded = content::load(data);
    if (!loaded.content) {
        SKERRY_ASSERT(document::has_error(loaded.problems));
        return false;
    }
    constexpr Vec2 spot{4500, 1500};
    sim::TickInput first{.commands = {sim::Join{.at = spot}}};
    for (std::size_t i = 0; i < loaded.content->enemies.size(); ++i) {
        first.commands.emplace_back(
            sim::Spawn{static_cast<world::Archetype>(i), spot + Vec2{one_u, 0}, core::half_turn});
    }
    const sim::WorldPtr world = sim::make_world(loaded.content, {});
    play_to_a_client(*world, [&](Ticks now) {
        const world::Input input{
            .view_tick = sim::no_lag, .strike = now > Ticks{16}, .cast = now > Ticks{12}};
        return sim::step(*world, now == Ticks{} ? first : sim::TickInput{.inputs = {{Seat{}, input}}});
    });
    return true;
}

bool run_data(ByteView input) {
    document::DataFiles data = small_data();
    for (const ByteView piece : pieces_of(input)) {
        const std::string text = text_in(piece);
        const std::size_t line_end = std::min(text.find('\n'), text.size());
        data.bytes[text.substr(0, line_end)] = text.substr(std::min(line_end + 1, text.size()));
    }
    const auto scenario = data.bytes.extract(std::string(scenario_name));
    return scenario ? run_scenario(scenario.mapped(), data) : run_land(data);
}

Bytes named_file(const std::string& name, const std::string& text) {
    return bytes_of(name + '\n' + text);
}

/// The file, and each enemy, model and technique that it names, and so on.
Bytes with_all_it_names(const std::string& name, const std::string& text,
                        const document::DataFiles& bundled) {
    std::vector<Bytes> pieces{named_file(name, text)};
    std::set<std::string> taken{name};
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const std::string naming = text_in(pieces[i]);
        for (const auto& [other, other_text] : bundled.bytes) {
            const std::string id = std::filesystem::path(other).stem();
            // A Tiled map lists a group's members within one text, as "cur: 2, pincer: 1".
            const bool named = naming.find('"' + id + '"') != std::string::npos ||
                               (name.ends_with(".tmj") && naming.find(id + ": ") != std::string::npos);
            if (named && other.find('/') != std::string::npos && !other.starts_with("lands/") &&
                !small_data().bytes.contains(other) && taken.insert(other).second) {
                pieces.push_back(named_file(other, other_text));
            }
        }
    }
    return joined(pieces);
}

std::vector<Bytes> data_seeds() {
    const document::DataFiles bundled = content::read_data();
    std::vector<Bytes> seeds;
    for (const auto& [name, text] : bundled.bytes) {
        if (!name.starts_with("models/")) {
            seeds.push_back(with_all_it_names(name, text, bundled));
        }
    }
    seeds.push_back(with_all_it_names("lands/spit.json", small_data().bytes.at("lands/spit.json"), bundled));
    seeds.push_back(
        joined(std::vector{named_file("models/hermit.json", bundled.bytes.at("models/hermit.json")),
                           named_file("models/hermit.png", bundled.bytes.at("models/hermit.png"))}));
    for (const auto& entry : std::filesystem::directory_iterator(test::source_dir() / "data/scenarios")) {
        seeds.push_back(
            with_all_it_names(std::string(scenario_name), test::read_file(entry.path()), bundled));
    }
    return seeds;
}

} // namespace

const Target data_target{"data", run_data, data_seeds, mutate_json};

} // namespace skerry::fuzz
