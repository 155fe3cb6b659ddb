#include "server/lab/diff/run.hpp"

#include "server/document/files.hpp"
#include "server/lab/capture_json.hpp"
#include "server/lab/output.hpp"
#include "server/lab/trace.hpp"
#include "server/scenario/runner.hpp"
#include "shared/capture/chunk.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>

namespace skerry::lab {
namespace {

using NextTick = Result<std::optional<Json>>;

/// A tick of the most enemies that there can be takes about 7 MB.
constexpr std::size_t longest_trace_line = std::size_t{32} << 20U;

/// Gives nothing unless the line is a tick of a trace.
std::optional<Json> traced_tick(std::string_view line) {
    bool too_deep = false;
    const auto watch_depth = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
        too_deep = too_deep || std::cmp_greater(depth, document::max_nesting);
        return !too_deep;
    };
    // The parser skips a byte order mark and a carriage return by itself.
    Json json = Json::parse(line, watch_depth, false);
    const bool is_tick = !too_deep && json.is_object() && json.contains("tick") &&
                         json["tick"].is_number_unsigned() && json["tick"] <= INT32_MAX;
    return is_tick ? std::optional<Json>(std::in_place, std::move(json)) : std::nullopt;
}

class TraceFile {
public:
    explicit TraceFile(const std::string& file)
        : name_(file), stream_(std::filesystem::path(file), std::ios::binary) {
        read_line();
    }

    bool is_open() const { return stream_.is_open(); }
    const std::string& line() const { return line_; }

    NextTick next() {
        if (line_.empty()) {
            return std::optional<Json>();
        }
        std::optional<Json> tick = traced_tick(line_);
        if (!tick) {
            return Error{fmt::format("{}:{}: {}", name_, line_number_,
                                     stream_.eof() ? "the trace is cut short in the middle of this line"
                                                   : "this line is not a tick of a trace")};
        }
        read_line();
        return tick;
    }

private:
    /// Skips blank lines, and leaves the line empty at the end of the file.
    void read_line() {
        line_.clear();
        while (line_.empty() && stream_) {
            ++line_number_;
            for (char c = 0; line_.size() < longest_trace_line && stream_.get(c) && c != '\n';) {
                line_ += c;
            }
            line_.erase(line_.find_last_not_of(" \r") + 1);
        }
    }

    std::string name_;
    std::ifstream stream_;
    std::string line_;
    std::size_t line_number_ = 0;
};

class ScenarioTicks {
public:
    explicit ScenarioTicks(scenario::Scenario scenario) : runner_(std::move(scenario)) {}

    NextTick next() {
        if (runner_.finished()) {
            return std::optional<Json>();
        }
        const std::span<const world::Event> events = runner_.step();
        const sim::World& world = runner_.world();
        return traced_tick(tracer_.line(sim::report(world), sim::state_hash(world), events));
    }

private:
    scenario::Runner runner_;
    Tracer tracer_;
};

/// Adds up a capture's pages into ticks. It simulates nothing, so the capture may be of any release.
class CaptureTicks {
public:
    CaptureTicks(std::string name, capture::Reader reader)
        : name_(std::move(name)), reader_(std::move(reader)) {}

    NextTick next() {
        std::optional<Json> finished;
        while (!finished) {
            const Result<std::optional<capture::Record>> record = reader_.next();
            if (!record) {
                return record.error();
            }
            if (!*record) {
                return finish_tick();
            }
            if ((*record)->kind != capture::RecordKind::message &&
                (*record)->kind != capture::RecordKind::tick) {
                note_step(Json::parse(record_json(**record, tracker_)));
                finished = !state_ && steps_.size() > 1 ? finish_tick() : std::nullopt;
                continue;
            }
            const Result<replica::ServerMessage> message = tracker_.receive(**record);
            if (!message) {
                return Error{name_ + ": " + message.error().message};
            }
            const auto* page = std::get_if<replica::Page>(&*message);
            if (page != nullptr && tracker_.settled()) {
                finished = take(*page);
            }
        }
        return finished;
    }

private:
    /// Only a server's capture has steps, which hold the players' inputs and the hash.
    void note_step(const Json& record) {
        if (record.contains("hash") && record.contains("inputs")) {
            steps_[record["tick"].get<std::int32_t>()] = {{"tick", record["tick"]},
                                                          {"commands", record["commands"]},
                                                          {"inputs", record["inputs"]},
                                                          {"hash", record["hash"]}};
        }
    }

    /// Gives the previous tick, if this page begins another.
    std::optional<Json> take(const replica::Page& page) {
        const replica::State& newest = *tracker_.state();
        std::optional<Json> finished = state_ && state_->tick != newest.tick ? finish_tick() : std::nullopt;
        if (!state_ || state_->epoch != newest.epoch) {
            names_.archetypes = tracker_.catalogue()->archetypes;
        }
        state_ = newest;
        for (const replica::NumberedEvent& event : page.events) {
            if (event.tick == newest.tick && std::ranges::count(events_, event) == 0) {
                events_.push_back(event);
            }
        }
        return finished;
    }

    /// A step may have no pages: the last of a docking has none, and a capture may keep only its steps.
    std::optional<Json> finish_tick() {
        if (!state_) {
            return steps_.empty()
                       ? std::nullopt
                       : std::optional<Json>(std::in_place, steps_.extract(steps_.begin()).mapped());
        }
        Json json = Json::parse(state_json(*state_, events_, names_));
        if (const auto step = steps_.find(state_->tick.count); step != steps_.end()) {
            json = joined(step->second, json);
        }
        steps_.erase(steps_.begin(), steps_.upper_bound(state_->tick.count));
        state_.reset();
        events_.clear();
        return std::optional<Json>(std::in_place, std::move(json));
    }

    std::string name_;
    capture::Reader reader_;
    capture::StateTracker tracker_;
    std::optional<replica::State> state_;
    std::vector<replica::NumberedEvent> events_;
    world::Catalogue names_; ///< It has only the archetypes of `state_`, which may outlast its catalogue.
    std::map<std::int32_t, Json> steps_;
};

template <typename Ticker>
Run run_of(Run::Source source, const std::shared_ptr<Ticker>& ticker) {
    return {source, [ticker] { return ticker->next(); }};
}

} // namespace

Result<Run> open_run(const std::string& file, const std::string& overlay, std::optional<std::uint64_t> seed) {
    std::error_code unknown;
    if (std::filesystem::is_directory(file, unknown)) {
        return Error{file +
                     " is a folder; to compare two data folders, give a scenario, --data and --versus"};
    }
    const auto trace = std::make_shared<TraceFile>(file);
    if (traced_tick(trace->line())) {
        return run_of(Run::Source::trace, trace);
    }
    if (trace->line().starts_with("\xff\xfe") || trace->line().starts_with("\xfe\xff")) {
        return Error{file + " is in UTF-16, as PowerShell's > writes it; save it as UTF-8"};
    }
    if (trace->is_open() && !std::filesystem::is_regular_file(file, unknown)) {
        return Error{file + " is no trace, and only a trace can be read from a pipe"};
    }
    if (trace->line() == capture::magic.substr(0, capture::magic.find('\r')) || file.ends_with(".skcap")) {
        Result<capture::Reader> reader = capture::Reader::open(file);
        if (!reader) {
            return reader.error();
        }
        return run_of(Run::Source::capture, std::make_shared<CaptureTicks>(file, std::move(*reader)));
    }
    scenario::Loaded loaded = scenario::load_file(file, content::read_data(overlay));
    print_problems(loaded.problems);
    hint_at_data_option(document::text_of(loaded.problems), overlay);
    if (!loaded.scenario) {
        return Error{file + " is not a trace, a capture or a scenario that loads"};
    }
    loaded.scenario->setup.seed = seed.value_or(loaded.scenario->setup.seed);
    return run_of(Run::Source::scenario, std::make_shared<ScenarioTicks>(std::move(*loaded.scenario)));
}

} // namespace skerry::lab
