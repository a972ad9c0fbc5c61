# Run it in the folder that holds long.csv:  Rscript analysis.R
# It needs:  install.packages(c("afex", "emmeans", "ordinal"))
# It prints the planned tests, uncorrected, and writes them to r-tests.csv. The mixed models go to r-models.csv.

suppressPackageStartupMessages(library(afex))
options(contrasts = c("contr.sum", "contr.poly"))

design <- as.data.frame(lapply(design, function(column) factor(column, unique(column))))
factors <- setdiff(names(design), "condition")
long <- read.csv("long.csv", fileEncoding = "UTF-8-BOM", colClasses = "character", na.strings = "")
long <- merge(long[intersect(c("participant", "condition", "item", "value", "stimulus"), names(long))], design)
long$value <- as.numeric(long$value)

# The rows of those who have as many as are needed.
complete <- function(rows, needed) {
  droplevels(rows[ave(rows$value, rows$participant, FUN = length) >= needed, ])
}

# Each participant's mean in each condition.
means_of <- function(test) {
  rows <- long[long$item == test$item, ]
  complete(aggregate(rows["value"], rows[c("participant", "condition", factors)], mean), test$needed)
}

varying <- function(rows) Filter(function(name) length(unique(rows[[name]])) > 1, factors)

fit_anova <- function(rows, names = varying(rows), repeated = within) {
  or_null <- function(names) if (length(names)) names
  suppressMessages(aov_ez("participant", "value", rows, type = 3,
                          between = or_null(setdiff(names, repeated)), within = or_null(intersect(names, repeated))))
}

anova_effect <- function(fit, effect) {
  plain <- anova(fit, correction = "none")
  row <- which(vapply(strsplit(rownames(plain), ":"), setequal, TRUE, effect))
  corrected <- suppressWarnings(anova(fit, correction = "GG"))
  list(statistic = plain$F[row], p = plain$`Pr(>F)`[row], greenhouse_geisser_p = corrected$`Pr(>F)`[row])
}

planned_contrast <- function(rows, weights) {
  grid <- suppressMessages(emmeans::emmeans(fit_anova(rows), varying(rows)))
  # afex renames levels, and keeps their order. The first factor changes fastest.
  cells <- unique(rows[c("condition", varying(rows))])
  cells <- cells[do.call(order, rev(as.list(cells[varying(rows)]))), ]
  found <- summary(emmeans::contrast(grid, list(planned = weights[as.character(cells$condition)])))
  list(statistic = found$t.ratio^2, p = found$p.value)
}

compare <- function(rows, test) {
  rows$level <- factor(rows[[test$by]], test$levels)
  rows <- aggregate(rows["value"], rows[c("participant", "level")], mean)
  if (test$test %in% c("anova", "friedman", "paired_t", "wilcoxon")) rows <- complete(rows, length(test$levels))
  if (test$test == "anova") return(anova_effect(fit_anova(rows, "level", "level"), "level"))
  # Means that differ only by rounding must tie.
  tied <- function(values) round(values, 9)
  samples <- split(rows$value, rows$level)
  found <- switch(test$test,
    paired_t = t.test(samples[[1]], samples[[2]], paired = TRUE),
    welch_t = t.test(samples[[1]], samples[[2]]),
    welch_anova = oneway.test(value ~ level, rows),
    wilcoxon = wilcox.test(tied(samples[[1]] - samples[[2]]), exact = FALSE, correct = FALSE),
    mann_whitney = wilcox.test(tied(samples[[1]]), tied(samples[[2]]), exact = FALSE, correct = FALSE),
    friedman = friedman.test(tied(do.call(cbind, samples))),
    kruskal_wallis = kruskal.test(lapply(samples, tied))
  )
  list(statistic = unname(found$statistic), p = found$p.value)
}

run <- function(test) {
  rows <- means_of(test)
  found <- switch(test$test,
    factorial = anova_effect(fit_anova(rows), test$effect),
    contrast = planned_contrast(rows, test$weights),
    compare(rows, test)
  )
  as.data.frame(modifyList(list(item = test$item, test = test$test, statistic = NA, p = NA, greenhouse_geisser_p = NA), found))
}

if (length(planned)) {
  tests <- do.call(rbind, lapply(planned, run))
  print(tests)
  write.csv(tests, "r-tests.csv", row.names = FALSE)
}

# Single answers, taken as ordered categories. Participants, stimuli and a scale's items are random effects where
# there are at least three that recur, and two stimuli or items are a fixed effect.
ordinal_model <- function(outcome) {
  rows <- droplevels(long[long$item %in% outcome$items, ])
  rows$value <- ifelse(rows$item %in% outcome$reversed, outcome$sum_of_ends - rows$value, rows$value)
  if (!length(unique(rows$value)) %in% 2:15 || !length(varying(rows))) {
    message(outcome$name, " is not an ordinal rating in several conditions, and gets no such model.")
    return(NULL)
  }
  rows$rating <- factor(rows$value, ordered = TRUE)
  sources <- intersect(c("participant", "stimulus", "item"), names(rows))
  rows[sources] <- lapply(rows[sources], function(column) addNA(factor(column), ifany = TRUE))
  counts <- vapply(rows[sources], nlevels, 1L)
  random <- sources[counts > 2 & counts < nrow(rows)]
  terms <- c(paste(varying(rows), collapse = " * "), setdiff(sources[counts == 2], "participant"), sprintf("(1 | %s)", random))
  model <- reformulate(terms, "rating")
  fit <- if (length(random)) ordinal::clmm(model, data = rows) else ordinal::clm(model, data = rows)
  cat("\n", outcome$name, "\n", sep = "")
  print(summary(fit))
  table <- coef(summary(fit))
  data.frame(outcome = outcome$name, model = deparse1(model), term = rownames(table),
             estimate = table[, 1], se = table[, 2], p = table[, 4])
}

models <- do.call(rbind, lapply(outcomes, ordinal_model))
if (!is.null(models)) write.csv(models, "r-models.csv", row.names = FALSE)
