/// Declares types that cross to the host: as a question (`in`), an answer (`out`) or `both`.
#[macro_export]
macro_rules! wire {
    (in $($item:item)*) => { $crate::wire!(@ (serde::Deserialize) $($item)*); };
    (out $($item:item)*) => { $crate::wire!(@ (serde::Serialize) $($item)*); };
    (both $($item:item)*) => { $crate::wire!(@ (serde::Deserialize, serde::Serialize) $($item)*); };
    (@ $derives:tt $($item:item)*) => {
        $(
            #[derive(Debug, Clone, PartialEq)]
            #[derive $derives]
            #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
            #[serde(rename_all = "camelCase")]
            $item
        )*
    };
}
