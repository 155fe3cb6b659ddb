#include "server/scenario/tracker.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace skerry::scenario {
namespace {

std::string time_in_words(Ticks tick) {
    return fmt::format("{} s (tick {})", document::shown_number(tick.seconds()), tick.count);
}

} // namespace

bool Tracker::counts(const Moment& moment) const {
    return expectation_->during.holds(moment.world->tick) && holds(expectation_->only_while, moment) &&
           (expectation_->unless.empty() || !holds(expectation_->unless, moment));
}

void Tracker::fail(std::string fault) {
    if (fault_.empty()) {
        fault_ = std::move(fault);
    }
}

void Tracker::note(const Condition& awaited, const Moment& moment) {
    noted_.resize(awaited.size());
    for (std::size_t i = 0; i < awaited.size(); ++i) {
        auto& [words, span] = noted_[i];
        const Reading reading = awaited[i].fact->read(moment);
        if (const auto* number = std::get_if<double>(&reading)) {
            span = Range<double>{std::min(span ? span->min : *number, *number),
                                 std::max(span ? span->max : *number, *number)};
        } else if (!std::holds_alternative<std::monostate>(reading)) {
            if (std::string word = in_words(reading); std::ranges::find(words, word) == words.end()) {
                words.push_back(std::move(word));
            }
        }
    }
}

std::string Tracker::what_was_seen() const {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < noted_.size(); ++i) {
        const auto& [words, span] = noted_[i];
        const std::string values = span ? fmt::format("from {} to {}", document::shown_number(span->min),
                                                      document::shown_number(span->max))
                                        : fmt::format("{}", fmt::join(words, ", "));
        parts.push_back(fmt::format("{} {}", expectation_->conditions[reached_][i].fact->name,
                                    values.empty() ? "never applied" : values));
    }
    return parts.empty() ? "no tick was left" : fmt::format("saw {}", fmt::join(parts, "; "));
}

void Tracker::end_spell(Ticks now) {
    const Expectation& expected = *expectation_;
    const double seconds = (now - spell_->began).seconds();
    const double travelled = core::to_u(length(spell_->moved));
    if (!admits(expected.lasts, seconds)) {
        fail(fmt::format("the spell from {} lasted {} s, not {}", time_in_words(spell_->began),
                         document::shown_number(seconds), in_words(expected.lasts)));
    }
    if (!admits(expected.travels, travelled)) {
        fail(fmt::format("in the spell from {} it travelled {}, not {}", time_in_words(spell_->began),
                         document::shown_number(travelled), in_words(expected.travels)));
    }
    spell_.reset();
}

void Tracker::watch_spell(const Moment* holding, Ticks now) {
    const Expectation& expected = *expectation_;
    if (spell_ && now > expected.during.max) {
        spell_.reset(); // Cut short by the end of the time that counts, so its length is unknown.
    }
    if (spell_ && (holding == nullptr || expected.looks_at({Needs::event}))) {
        end_spell(now);
    }
    if (holding == nullptr) {
        return;
    }
    if (!spell_) {
        if (last_began_ && !admits(expected.every, (now - *last_began_).seconds())) {
            fail(fmt::format("the spell at {} began {} s after the one before, not {}", time_in_words(now),
                             document::shown_number((now - *last_began_).seconds()),
                             in_words(expected.every)));
        }
        spell_ = Spell{now};
        last_began_ = now;
        ++spells_;
    }
    spell_->moved += holding->step;
    if (!admits({std::nullopt, expected.lasts.max}, (now + one_tick - spell_->began).seconds())) {
        fail(fmt::format("the spell from {} lasted longer than {} s", time_in_words(spell_->began),
                         *expected.lasts.max));
    }
}

void Tracker::observe(std::span<const Moment> moments) {
    const Expectation& expected = *expectation_;
    if (!fault_.empty() || reached_ == expected.conditions.size()) {
        return;
    }
    const Condition& condition = expected.conditions[reached_];
    const Ticks now = moments.front().world->tick;
    const Moment* holding = nullptr;
    for (const Moment& moment : moments) {
        if (!counts(moment)) {
            continue;
        }
        any_counted_ = true;
        const bool held = holds(condition, moment);
        if (expected.claim == Claim::always ? !held : held && expected.claim == Claim::never) {
            fail(fmt::format("expected {} {}; at {} saw {}", name_of(expected.claim), in_words(condition),
                             time_in_words(now), seen(condition, moment)));
        }
        if (expected.claim != Claim::always && expected.claim != Claim::never) {
            note(condition, moment);
        }
        if (held && expected.claim == Claim::each &&
            (holding == nullptr || expected.looks_at({Needs::event}))) {
            watch_spell(&moment, now);
        }
        holding = held ? &moment : holding;
    }
    if (expected.claim == Claim::each && holding == nullptr) {
        watch_spell(nullptr, now);
    } else if (holding != nullptr &&
               (expected.claim == Claim::eventually || expected.claim == Claim::sequence)) {
        ++reached_;
        reached_at_ = now;
        noted_.clear();
    }
}

std::string Tracker::fault() const {
    const Expectation& expected = *expectation_;
    if (!fault_.empty() || reached_ == expected.conditions.size()) {
        return fault_;
    }
    if (!any_counted_) {
        return "no tick counted, so nothing was tested" +
               (expected.only_while.empty() ? "" : ": never saw " + in_words(expected.only_while));
    }
    const std::string awaited = in_words(expected.conditions[reached_]);
    switch (expected.claim) {
    case Claim::always:
    case Claim::never: return "";
    case Claim::each:
        return admits(expected.count, spells_) ? ""
                                               : fmt::format("counted {} of {}, not {}; {}", spells_, awaited,
                                                             in_words(expected.count), what_was_seen());
    default:
        return fmt::format(
            "never saw {}{}; {}", awaited,
            reached_ == 0 ? ""
                          : fmt::format(" after step {} held at {}", reached_, time_in_words(reached_at_)),
            what_was_seen());
    }
}

} // namespace skerry::scenario
