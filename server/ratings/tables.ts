export interface RatingTables {}
