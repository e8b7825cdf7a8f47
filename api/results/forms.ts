// What a plain type cannot say of a result. The generator knows these by name, and src/results/forms.hpp has their C++.

/** Whole numbers, of 64 and of 32 bits. */
export type Count = number;
export type Id = number;
/** JSON has no NaN or infinity, so those are strings. */
export type Numbers = (number | string)[];
/** The same, where a lone one stands without brackets. */
export type Scalars = number | string | Numbers;
/** For an optional member: it is left out where it is empty, zero or false, so C++ needs no std::optional for it. */
export type NonEmpty<T> = T;
/** In an intersection: all of these members, or none. */
export type Maybe<T> = T | { [Name in keyof T]?: undefined };
/** JSON that C++ passes on as it came, from the live probe or a saved file. */
export type Raw<T> = T;
