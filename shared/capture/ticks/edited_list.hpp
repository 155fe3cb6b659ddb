#pragma once

#include "shared/capture/ticks/changes.hpp"
#include "shared/replica/snapshot/page.hpp"

#include <span>

// A list is stored as the edits that make it from the list of the tick before, in two sections. The first has
// a number for each edit: 4 times the count of items before it that are just as forecast, plus its kind. The
// second has what each edit needs.
//
//   0, changed    the next item's changes (changes.hpp) from its forecast
//   1, removed    nothing
//   2, added      how many keys lie between the new item's and that of the item before it, and then its
//                 changes from that item. The first item of a list counts from key 0, and from defaults.
//
// The items after the last edit are as forecast.

namespace skerry::capture::ticks {

/// No list holds more, which bounds what an untrusted file can make a reader allocate.
constexpr std::size_t max_items = replica::max_slots;

/// Keeps one list from tick to tick. The writer and the reader each have one, and they change in step. A
/// `Model` says what is kept of each item, and what to expect of it:
///
///   Item, Kept               what the state lists, and what is kept of it
///   item_in(kept)            the Item within the Kept
///   columns_in(item)         the struct within the Item that changes describe
///   set_key(item, key)
///   forecast(before, now)    moves `now`, a copy of `before`, on by a tick
///   learn(before, now)       is told of each item that was not as forecast
template <typename Model>
class EditedList {
public:
    using Item = Model::Item;
    using Kept = Model::Kept;

    void write(std::span<const Item> items, Bytes& record, SectionWriter& sections) {
        begin();
        edits_.clear();
        values_.clear();
        for (const Item& item : items.first(std::min(items.size(), max_items))) {
            const std::uint32_t key = key_of(item);
            for (; next_ < before_.size() && key_in(before_[next_]) < key; ++next_) {
                put(Edit::removed);
            }
            if (next_ == before_.size() || key_in(before_[next_]) != key) {
                put(Edit::added);
                put_number(values_, key - next_key());
                write_columns(item, add(key));
            } else if (Kept& kept = carry(); columns_of(kept) == Model::columns_in(item)) {
                ++unedited_;
            } else {
                put(Edit::changed);
                write_columns(item, kept);
                model.learn(before_[next_ - 1], kept);
            }
        }
        for (; next_ < before_.size(); ++next_) {
            put(Edit::removed);
        }
        sections.add(record, edits_);
        sections.add(record, values_);
    }

    /// Breaks `record` if the edits do not fit the list. The keys and the columns still have to be checked.
    void read(Numbers& record, SectionReader& sections) {
        begin();
        Numbers edits(sections.next(record));
        Numbers values(sections.next(record));
        while (!edits.at_end() && !values.broken()) {
            const std::uint64_t edit = edits.next();
            if (!carry_many(edit / edit_kinds) || !apply(static_cast<Edit>(edit % edit_kinds), values)) {
                edits.refuse();
            }
        }
        if (edits.broken() || values.broken() || !carry_many(before_.size() - next_)) {
            record.refuse();
        }
    }

    void clear() { now_.clear(); }
    std::span<Kept> kept() { return now_; }
    std::span<const Kept> kept() const { return now_; }

    Model model;

private:
    enum class Edit : std::uint8_t { changed, removed, added };
    static constexpr std::size_t edit_kinds = 4;

    static std::uint32_t key_in(Kept& kept) { return key_of(Model::item_in(kept)); }
    static auto& columns_of(Kept& kept) { return Model::columns_in(Model::item_in(kept)); }
    std::uint32_t next_key() { return now_.empty() ? 0 : key_in(now_.back()) + 1; }

    void begin() {
        std::swap(before_, now_);
        now_.clear();
        next_ = unedited_ = 0;
    }

    Kept& carry() {
        const Kept& before = before_[next_++];
        Kept& kept = now_.emplace_back(before);
        model.forecast(before, kept);
        return kept;
    }

    Kept& add(std::uint32_t key) {
        Kept kept{};
        if (!now_.empty()) {
            columns_of(kept) = columns_of(now_.back());
        }
        Model::set_key(Model::item_in(kept), key);
        return now_.emplace_back(kept);
    }

    void put(Edit edit) { put_number(edits_, edit_kinds * std::exchange(unedited_, 0) + index_of(edit)); }

    void write_columns(const Item& actual, Kept& kept) {
        write_changes(values_, Model::columns_in(actual), columns_of(kept));
        columns_of(kept) = Model::columns_in(actual);
    }

    bool carry_many(std::uint64_t count) {
        if (count > before_.size() - next_ || now_.size() + count > max_items) {
            return false;
        }
        for (; count > 0; --count) {
            carry();
        }
        return true;
    }

    bool apply(Edit edit, Numbers& values) {
        if (edit == Edit::changed && carry_many(1)) {
            read_changes(values, columns_of(now_.back()));
            model.learn(before_[next_ - 1], now_.back());
        } else if (edit == Edit::removed && next_ < before_.size()) {
            ++next_;
        } else if (edit == Edit::added && now_.size() < max_items) {
            Kept& kept = add(next_key() + static_cast<std::uint32_t>(values.next()));
            read_changes(values, columns_of(kept));
        } else {
            return false;
        }
        return true;
    }

    std::vector<Kept> before_;
    std::vector<Kept> now_;
    std::size_t next_ = 0;     ///< The first item of `before_` that has not been carried over or removed.
    std::size_t unedited_ = 0; ///< How many items the writer has carried over since its last edit.
    Bytes edits_;
    Bytes values_;
};

} // namespace skerry::capture::ticks
