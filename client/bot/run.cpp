#include "client/bot/run.hpp"

#include "client/bot/play_stats.hpp"
#include "client/link/capture/recording.hpp"
#include "client/link/command_line/arguments.hpp"
#include "client/link/command_line/outputs.hpp"
#include "client/link/link.hpp"
#include "shared/platform/process.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>
#include <thread>

namespace skerry::bot {
namespace {

/// A bot updates as often as a window draws.
constexpr std::chrono::milliseconds frame_time{16};
/// In a horde a bot looks only as far as it can walk or dodge before the server answers, unless that shows it
/// too few enemies to choose a foe among.
constexpr link::Focus horde_focus{.reach = {6 * one_u, 6 * one_u}, .at_least = brain::max_goals};

class Bot {
public:
    Bot(const net::JoinRequest& request, const Options& options, std::shared_ptr<link::Recording> recording)
        : name_(request.name), shows_ways_(options.show_ways), recording_(std::move(recording)),
          link_(request, started_at_, recording_.get()),
          brain_(brain::Skill{.style = options.style, .decides = options.decides}) {
        link_.look_at(horde_focus);
    }

    /// Whether it makes do with every other frame, which is still more than one for each tick.
    bool saves_effort() const { return view().enemy_count() > link::most_without_focus; }

    void update(link::Time now) {
        if (const std::optional<world::Request> request = brain_.request(view())) {
            link_.request(*request);
        }
        link_.update(now, brain_.decide(view()));
        stats_.note(view());
        if (view().seat && !joined_at_) {
            joined_at_ = now;
        }
        if (view().status == link::Status::playing && !first_picture_ms_) {
            first_picture_ms_ = milliseconds_until(now);
            playing_since_ = now;
        }
        note_way(now);
        warn_of_recording();
    }

    bool is_done(link::Time now, std::optional<double> seconds) const {
        // The catalogue may take a while to come, and that wait is not play.
        const std::optional<link::Time> began = seconds == 0.0 ? joined_at_ : playing_since_;
        return view().status == link::Status::ended ||
               (seconds && began && (now - *began).count() >= *seconds);
    }

    void begin_leaving() { link_.begin_quitting(); }

    /// Prints the bot's results, and returns its exit status.
    int report(bool json) const {
        const bool unanswered = !joined_at_ && view().error.empty();
        const std::string error = unanswered ? "Interrupted before the server answered." : view().error;
        if (!error.empty()) {
            std::cerr << name_ << ": " << error << '\n';
        }
        if (json) {
            std::cout << as_json(error) << '\n';
        } else if (joined_at_) {
            std::cout << name_ << ": dealt " << stats_.hits_dealt << " hits, took " << stats_.hits_taken
                      << ", dodged " << stats_.dodged << ", banked " << stats_.banked << '\n';
        }
        std::cout.flush();
        return unanswered ? core::exit_status::no_answer : view().exit_status;
    }

    void leave() {
        link_.quit();
        if (recording_) {
            recording_->finish();
        }
        warn_of_recording();
    }

private:
    struct UsedWay {
        int since_ms = 0;
        net::Way way;
    };

    const link::View& view() const { return link_.view(); }
    int milliseconds_until(link::Time now) const {
        return static_cast<int>((now - started_at_).count() * 1000);
    }

    void note_way(link::Time now) {
        const std::optional<net::Way> way = link_.way();
        if (!way || (!ways_.empty() && ways_.back().way == *way)) {
            return;
        }
        ways_.push_back({milliseconds_until(now), *way});
        if (shows_ways_) {
            std::cerr << name_ + ": way " + std::string(name_of(way->kind)) + " " + way->address.text() +
                             "\n";
        }
    }

    void warn_of_recording() {
        if (const std::optional<std::string> warning =
                recording_ ? recording_->take_warning() : std::nullopt) {
            std::cerr << name_ << ": " << *warning << '\n';
        }
    }

    std::string as_json(const std::string& error) const {
        using Json = nlohmann::ordered_json;
        const link::Player* me = view().me();
        Json ways = Json::array();
        for (const auto& [since_ms, way] : ways_) {
            ways.push_back({{"at_ms", since_ms},
                            {"way", std::string(name_of(way.kind))},
                            {"address", way.address.text()}});
        }
        const Json report{{"name", name_},
                          {"joined", joined_at_.has_value()},
                          {"error", error.empty() ? Json() : Json(error)},
                          {"seat", view().seat ? Json(index_of(*view().seat)) : Json()},
                          {"resumes", view().resumes},
                          {"snapshots", view().net_stats.snapshots},
                          {"enemies_seen", stats_.enemies_seen},
                          {"telegraphs_seen", stats_.telegraphs_seen},
                          {"hits_dealt", stats_.hits_dealt},
                          {"hits_taken", stats_.hits_taken},
                          {"damage_taken", stats_.damage_taken},
                          {"dodged", stats_.dodged},
                          {"kills", stats_.kills},
                          {"downs", stats_.downs},
                          {"revives", stats_.revives},
                          {"banked", stats_.banked},
                          {"dockings", stats_.dockings},
                          {"hp", me == nullptr ? Json() : Json(me->hp)},
                          {"round_trip_ms", static_cast<int>(view().net_stats.round_trip.count() * 1000)},
                          {"bad_messages", view().net_stats.bad_messages},
                          {"first_picture_ms", first_picture_ms_ ? Json(*first_picture_ms_) : Json()},
                          {"way", ways.empty() ? Json() : ways.back()["way"]},
                          {"address", ways.empty() ? Json() : ways.back()["address"]},
                          {"ways", ways}};
        return report.dump(-1, ' ', false, Json::error_handler_t::replace);
    }

    std::string name_;
    bool shows_ways_;
    link::Time started_at_ = link::steady_now();
    std::shared_ptr<link::Recording> recording_;
    link::Link link_;
    brain::Brain brain_;
    PlayStats stats_;
    std::optional<link::Time> joined_at_;
    std::optional<link::Time> playing_since_;
    std::optional<int> first_picture_ms_;
    std::vector<UsedWay> ways_;
};

/// Bots after the first keep their identities in numbered folders of the profile.
std::filesystem::path profile_of(const Options& options, int number) {
    return number == 1 || options.profile.empty() ? options.profile
                                                  : options.profile / std::to_string(number);
}

Result<std::vector<net::JoinRequest>> requests_for(const Options& options) {
    const Result<std::string> text = link::invite_argument(options.invite);
    const Result<net::Invite> invite = text ? link::read_invite(*text) : text.error();
    if (!invite) {
        return invite.error();
    }
    const Result<net::KeyLog> key_log = link::open_key_log(options.key_log, options.force);
    if (!key_log) {
        return key_log.error();
    }
    std::vector<net::JoinRequest> requests;
    for (int number = 1; number <= options.count; ++number) {
        const std::filesystem::path profile = profile_of(options, number);
        const Result<net::Identity> identity =
            profile.empty() ? net::Identity::fresh() : net::Identity::from_profile(profile);
        if (!identity) {
            return identity.error();
        }
        const std::string suffix = options.count == 1 ? "" : " " + std::to_string(number);
        requests.push_back({.invite = *invite,
                            .identity = *identity,
                            .name = options.name + suffix,
                            .key_log = *key_log,
                            .profile = profile});
    }
    return requests;
}

/// Bots after the first have their numbers in their captures' names.
std::filesystem::path capture_of(std::filesystem::path file, std::size_t number) {
    if (number > 1 && !file.empty()) {
        file.replace_filename(file.stem().string() + "-" + std::to_string(number) +
                              file.extension().string());
    }
    return file;
}

link::Outputs outputs_of(const Options& options) {
    link::Outputs outputs{
        .key_log = options.key_log,
        .rules = {options.force,
                  {options.profile, options.invite == "-" ? platform::standard_input_path : ""}}};
    for (int number = 1; number <= options.count; ++number) {
        outputs.files.push_back(capture_of(options.record, number));
    }
    return outputs;
}

Result<std::vector<Bot>> bots_for(Options options) {
    const Result<Done> resolved = link::resolve_paths({&options.profile, &options.key_log, &options.record});
    if (const Result<Done> allowed = resolved ? link::check_outputs(outputs_of(options)) : resolved;
        !allowed) {
        return allowed.error();
    }
    const Result<std::vector<net::JoinRequest>> requests = requests_for(options);
    if (!requests) {
        return requests.error();
    }
    std::vector<Bot> bots;
    for (const net::JoinRequest& request : *requests) {
        const auto recording =
            link::Recording::start(capture_of(options.record, bots.size() + 1), {.force = options.force});
        if (!recording) {
            return recording.error();
        }
        bots.emplace_back(request, options, *recording);
    }
    return bots;
}

void play(std::vector<Bot>& bots, std::optional<double> seconds) {
    bool done = false;
    for (std::size_t frame = 0; !done; ++frame) {
        const auto next_frame = std::chrono::steady_clock::now() + frame_time;
        done = true;
        for (std::size_t i = 0; i < bots.size(); ++i) {
            // On a busy machine one round of many bots can take seconds.
            if (platform::was_interrupted()) {
                return;
            }
            const link::Time now = link::steady_now();
            if (!bots[i].saves_effort() || (frame + i) % 2 == 0) {
                bots[i].update(now);
            }
            done = done && bots[i].is_done(now, seconds);
        }
        std::this_thread::sleep_until(next_frame);
    }
}

} // namespace

int run(const Options& options) {
    Result<std::vector<Bot>> bots = bots_for(options);
    if (!bots) {
        std::cerr << "skerry-bot: " << bots.error().message << '\n';
        return core::exit_status::bad_input;
    }
    platform::catch_interrupts();
    play(*bots, options.seconds);

    // All say goodbye before any waits for the answer, so a slow server delays the end by one second in all.
    std::ranges::for_each(*bots, &Bot::begin_leaving);
    int status = core::exit_status::fine;
    for (const Bot& bot : *bots) {
        status = std::max(status, bot.report(options.json));
    }
    std::ranges::for_each(*bots, &Bot::leave);
    return status;
}

} // namespace skerry::bot
